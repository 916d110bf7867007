// The browser's copy of the rules. A test holds it to package game.
import { boxesBeside, boxSides, edgeCount } from './geometry.js';

/** In Position.edges, an edge not yet drawn. */
export const FREE = -2;

/** In place of a seat: the opening's edges, an open box, the turn after the last edge. */
export const NOBODY = -1;

/** @typedef {{seat: number, edge: number, boxes: number[]}} Play */

/**
 * The one value from which a board is drawn.
 * @typedef {object} Position
 * @property {number} cols
 * @property {number} rows
 * @property {Int8Array} edges for each edge FREE, NOBODY or the seat that drew it
 * @property {Int8Array} owners for each box NOBODY or its seat
 * @property {number[]} scores
 * @property {number} turn
 * @property {Play[]} plays every move that led here
 */

/**
 * @typedef {object} Game
 * @property {number} cols
 * @property {number} rows
 * @property {unknown[]} seats
 * @property {number} first the seat that begins
 * @property {number[]} drawn the edges that are there from the start
 * @property {number[]} [taken] for each box NOBODY, or the seat that owns it from the start
 * @property {number[]} moves
 */

/** @type {WeakMap<number[], {game: Game, position: Position}>} the position last asked for, by its game's first edges */
const latest = new WeakMap();

/**
 * Returns the position after a game's first moves. It works from the one before, so a move costs the same early and late.
 * @param {Game} game
 * @param {number} [ply] how many moves; all of them if left out
 * @returns {Position}
 */
export function positionAt(game, ply = game.moves.length) {
  const { cols, rows, moves } = game;
  const known = latest.get(game.drawn);
  const from = known && sameStart(known.game, game) ? known.position : startOf(game);
  const [edges, owners, scores, plays] = [from.edges.slice(), from.owners.slice(), [...from.scores], [...from.plays]];
  const wanted = Math.min(ply, moves.length);
  let shared = 0;
  while (shared < Math.min(wanted, plays.length) && plays[shared].edge === moves[shared]) shared++;
  for (const { seat, edge, boxes } of plays.splice(shared)) {
    edges[edge] = FREE;
    for (const box of boxes) owners[box] = NOBODY;
    scores[seat] -= boxes.length;
  }

  const turnAfter = (/** @type {Play | undefined} */ play) =>
    play ? (play.seat + (play.boxes.length > 0 ? 0 : 1)) % scores.length : game.first;
  const closed = (/** @type {number} */ box) => boxSides(game, box).every((side) => edges[side] !== FREE);
  for (const edge of moves.slice(shared, wanted)) {
    const seat = turnAfter(plays.at(-1));
    edges[edge] = seat;
    const boxes = boxesBeside(game, edge).filter(closed);
    for (const box of boxes) owners[box] = seat;
    scores[seat] += boxes.length;
    plays.push({ seat, edge, boxes });
  }
  const position = {
    cols,
    rows,
    edges,
    owners,
    scores,
    turn: edges.includes(FREE) ? turnAfter(plays.at(-1)) : NOBODY,
    plays,
  };
  latest.set(game.drawn, { game, position });
  return position;
}

/** @type {(a: Game, b: Game) => boolean} */
const sameStart = (a, b) =>
  a.cols === b.cols &&
  a.rows === b.rows &&
  a.first === b.first &&
  a.seats.length === b.seats.length &&
  a.taken === b.taken;

/**
 * @param {Game} game
 * @returns {Omit<Position, 'cols' | 'rows' | 'turn'>}
 */
function startOf(game) {
  const edges = new Int8Array(edgeCount(game)).fill(FREE);
  for (const edge of game.drawn) edges[edge] = NOBODY;
  const owners = new Int8Array(game.cols * game.rows).fill(NOBODY);
  owners.set(game.taken ?? []);
  const scores = game.seats.map((_, seat) => game.taken?.filter((owner) => owner === seat).length ?? 0);
  return { edges, owners, scores, plays: [] };
}

/**
 * Returns the moves of the latest turn, which may still be going on.
 * @param {Position} position
 */
export function lastTurn({ plays }) {
  const seat = plays.at(-1)?.seat;
  return plays.slice(plays.findLastIndex((play) => play.seat !== seat) + 1);
}

/**
 * Returns the sides of a box that are not drawn yet.
 * @param {Position} position
 * @param {number} box
 */
export const freeSides = (position, box) => boxSides(position, box).filter((edge) => position.edges[edge] === FREE);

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

/**
 * Returns the position after a game's first moves.
 * @param {Game} game
 * @param {number} [ply] how many moves; all of them if left out
 * @returns {Position}
 */
export function positionAt(game, ply = game.moves.length) {
  const { cols, rows } = game;
  const edges = new Int8Array(edgeCount(game)).fill(FREE);
  const owners = new Int8Array(cols * rows).fill(NOBODY);
  owners.set(game.taken ?? []);
  const scores = game.seats.map((_, seat) => game.taken?.filter((owner) => owner === seat).length ?? 0);
  const sides = new Int8Array(cols * rows);
  /** Draws an edge, and returns the boxes that it completes. */
  const draw = (/** @type {number} */ edge, /** @type {number} */ seat) => {
    edges[edge] = seat;
    return boxesBeside(game, edge).filter((box) => ++sides[box] === 4);
  };
  for (const edge of game.drawn) draw(edge, NOBODY);

  let turn = game.first;
  const plays = game.moves.slice(0, ply).map((edge) => {
    const seat = turn;
    const boxes = draw(edge, seat);
    for (const box of boxes) owners[box] = seat;
    scores[seat] += boxes.length;
    if (boxes.length === 0) turn = (turn + 1) % scores.length;
    return { seat, edge, boxes };
  });
  return { cols, rows, edges, owners, scores, turn: edges.includes(FREE) ? turn : NOBODY, plays };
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

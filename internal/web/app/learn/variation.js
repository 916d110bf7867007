// A set-up position with the moves played from it, and the link that holds both.
/** @import { Game, Position } from '../board/position.js' */
/** @import { Node } from './tree.js' */
/** @import { Board as Setup, Variation } from '../core/wire.js' */
import { edgeCount } from '../board/geometry.js';
import { FREE, freeSides, NOBODY, positionAt } from '../board/position.js';
import { treeOf } from './tree.js';

export const MAX_SIDE = 50;

/** How a link writes nobody, seat 0 and seat 1. */
const LETTERS = '.ab';

/**
 * @param {Setup} board
 * @param {number[]} [moves]
 * @returns {Game}
 */
export const gameOf = ({ cols, rows, drawn, owners, turn }, moves = []) => ({
  cols,
  rows,
  seats: [0, 1],
  first: turn,
  drawn,
  taken: owners,
  moves,
});

/**
 * Returns a position without its history.
 * @param {Position} position
 * @returns {Setup & {owners: number[]}}
 */
export const setupOf = ({ cols, rows, edges, owners, turn }) => ({
  cols,
  rows,
  drawn: [...edges.keys()].filter((edge) => edges[edge] !== FREE),
  owners: [...owners],
  turn: Math.max(turn, 0),
});

/**
 * Returns a board with the players' sides swapped if need be, so that seat 0 is on turn. With more
 * than two seats, all the others' boxes become seat 1's.
 * @param {Setup} board
 * @returns {Setup}
 */
export const fromMoversSide = (board) => ({
  ...board,
  turn: 0,
  owners: board.owners?.map((owner) => (owner === NOBODY ? NOBODY : Number(owner !== board.turn))),
});

/**
 * Returns what follows the # in the address of a variation.
 * @param {Variation} variation
 * @param {number} [ply] how many of its moves are shown
 * @param {number[][]} [lines] the tree that it is part of, as linesOf gives it
 */
export function fragmentOf({ board, moves }, ply = moves.length, lines = []) {
  const taken = board.owners?.some((owner) => owner !== NOBODY) ? board.owners : [];
  const fields = {
    size: `${board.cols}x${board.rows}`,
    drawn: board.drawn.join('.'),
    boxes: taken.map((owner) => LETTERS[owner + 1]).join(''),
    moves: moves.join('.'),
    at: ply < moves.length ? `${ply}` : '',
    turn: LETTERS[board.turn + 1],
    lines: lines.length > 1 ? lines.map((line) => line.join('.')).join('_') : '',
  };
  return `${new URLSearchParams(Object.entries(fields).filter(([, value]) => value))}`;
}

/**
 * Is the reverse of fragmentOf. It returns null unless the text describes a legal variation.
 * @param {string} fragment
 * @returns {Variation & {ply: number, root: Node} | null}
 */
export function parseFragment(fragment) {
  const fields = new URLSearchParams(fragment.toLowerCase());
  const number = (/** @type {string} */ text) => (/^\d+$/.test(text) ? Number(text) : Number.NaN);
  const numbers = (/** @type {string} */ name, separator = '.') =>
    (fields.get(name)?.split(separator) ?? []).map(number);
  const size = numbers('size', 'x');
  if (size.length !== 2 || !size.every((side) => side >= 1 && side <= MAX_SIDE)) return null;

  const [[cols, rows], drawn, moves] = [size, numbers('drawn'), numbers('moves')];
  const [ply = moves.length] = numbers('at');
  const letters = [...(fields.get('boxes') ?? '.'.repeat(cols * rows))];
  const owners = letters.map((letter) => LETTERS.indexOf(letter) - 1);
  const board = { cols, rows, drawn, owners, turn: ['a', 'b'].indexOf(fields.get('turn') ?? 'a') };
  const legal = (/** @type {number[]} */ played) => {
    const edges = [...drawn, ...played];
    return edges.every((edge) => edge < edgeCount(board)) && new Set(edges).size === edges.length;
  };
  const lines = (fields.get('lines')?.split('_') ?? []).map((line) => line.split('.').map(number));
  const root = treeOf(lines, legal);
  if (!root || !legal(moves)) return null;
  if (board.turn < 0 || !(ply <= moves.length) || owners.length !== cols * rows) return null;

  const start = positionAt(gameOf(board));
  const owned = owners.every((owner, box) => (freeSides(start, box).length === 0 ? owner >= 0 : owner === NOBODY));
  return owned ? { board, moves, ply, root } : null;
}

// Choosing an edge with the keyboard: by moving a cursor, or by typing its dots.
/** @import { Point, Size } from './geometry.js' */
/** @import { Position } from './position.js' */
import { plainDigits, t } from '../core/text.js';
import { boxesBeside, edgeBetween, edgeEnds, edgeText } from './geometry.js';
import { FREE, freeSides, NOBODY } from './position.js';

/**
 * The cursor keeps a dot beside its edge, so that a run of steps in one direction stays on one line of dots.
 * @typedef {{edge: number, dot: Point}} Cursor
 */

/** @type {Record<string, [number, number] | undefined>} */
export const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/**
 * @param {Size} size
 * @param {number} edge
 * @returns {Cursor}
 */
export const cursorAt = (size, edge) => ({ edge, dot: edgeEnds(size, edge)[0] });

/**
 * Moves a cursor half a box, so that steps alternate between horizontal and vertical edges and reach
 * them all. At the border it stays put.
 * @param {Size} size
 * @param {Cursor} cursor
 * @param {[number, number]} direction
 * @returns {Cursor}
 */
export function stepFrom(size, cursor, [dx, dy]) {
  const [from, to] = edgeEnds(size, cursor.edge);
  const middle = { x: (from.x + to.x + dx) / 2, y: (from.y + to.y + dy) / 2 };
  if (middle.x < 0 || middle.y < 0 || middle.x > size.cols || middle.y > size.rows) return cursor;
  const dot = { x: dx ? Math.floor(middle.x) : cursor.dot.x, y: dy ? Math.floor(middle.y) : cursor.dot.y };
  const [left, top] = [Math.min(dot.x, size.cols - 1), Math.min(dot.y, size.rows - 1)];
  const edge =
    from.y === to.y
      ? edgeBetween(size, { x: dot.x, y: top }, { x: dot.x, y: top + 1 })
      : edgeBetween(size, { x: left, y: dot.y }, { x: left + 1, y: dot.y });
  return { edge, dot };
}

/**
 * Returns the first free edge after one, going round, or the same edge if there is no other.
 * @param {Position} position
 * @param {number} edge
 */
export function nextFree({ edges }, edge) {
  return [edges.indexOf(FREE, edge + 1), edges.indexOf(FREE)].find((found) => found >= 0) ?? Math.max(edge, 0);
}

/**
 * Says what a sighted player sees at an edge.
 * @param {Position} position
 * @param {number} edge
 */
export function describeEdge(position, edge) {
  const boxes = boxesBeside(position, edge).map((box) =>
    position.owners[box] === NOBODY
      ? t('board.openBox', { sides: 4 - freeSides(position, box).length })
      : t('board.takenBox'),
  );
  const name = edgeText(position, edge);
  return position.edges[edge] === FREE
    ? t('board.freeEdge', { edge: name, boxes })
    : t('board.drawnEdge', { edge: name, boxes });
}

/**
 * Returns the edge whose two dots a person typed, or throws an error that says what is wrong. A dash
 * may join the dots, as in "(0,0)-(1,0)" and "0,0-1,0". Any other dash before a digit is a minus sign.
 * @param {Size} size
 * @param {string} text
 */
export function parseEdge(size, text) {
  const numbers = (plainDigits(text).match(/(?:(?<![\d)])[-−])?\d+(?:\.\d+)?/g) ?? []).map((n) =>
    Number(n.replace('−', '-')),
  );
  if (numbers.length !== 4 || !numbers.every(Number.isInteger)) throw new Error(t('board.needFourNumbers'));
  const edge = edgeBetween(size, { x: numbers[0], y: numbers[1] }, { x: numbers[2], y: numbers[3] });
  if (edge < 0) throw new Error(t('board.needNeighbours', { cols: size.cols, rows: size.rows }));
  return edge;
}

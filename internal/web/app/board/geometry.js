// Where things are on a board. Dots are counted in boxes from the top left; drawing is done in
// SVG units, CELL to a box.
import { t } from '../core/text.js';

/** @typedef {{cols: number, rows: number}} Size */
/** @typedef {{x: number, y: number}} Point */

export const CELL = 100;

/** The paper around the outer dots, in boxes. */
export const MARGIN = 0.5;

/**
 * @param {number} value
 * @param {number} low
 * @param {number} high
 */
export const clamp = (value, low, high) => Math.min(Math.max(value, low), high);

/** @param {Size} size */
const horizontals = ({ cols, rows }) => cols * (rows + 1);

/** @param {Size} size */
export const edgeCount = (size) => horizontals(size) + size.rows * (size.cols + 1);

/**
 * Returns an edge's two dots, the top or left one first.
 * @param {Size} size
 * @param {number} edge
 * @returns {[Point, Point]}
 */
export function edgeEnds(size, edge) {
  const across = edge < horizontals(size);
  const [index, perRow] = across ? [edge, size.cols] : [edge - horizontals(size), size.cols + 1];
  const from = { x: index % perRow, y: Math.floor(index / perRow) };
  return [from, across ? { x: from.x + 1, y: from.y } : { x: from.x, y: from.y + 1 }];
}

/**
 * Returns the edge that joins two dots, or -1 if there is none.
 * @param {Size} size
 * @param {Point} a
 * @param {Point} b
 */
export function edgeBetween(size, a, b) {
  const [x, y] = [Math.min(a.x, b.x), Math.min(a.y, b.y)];
  const onBoard = x >= 0 && y >= 0 && Math.max(a.x, b.x) <= size.cols && Math.max(a.y, b.y) <= size.rows;
  if (!onBoard || Math.abs(a.x - b.x) + Math.abs(a.y - b.y) !== 1) return -1;
  return a.y === b.y ? y * size.cols + x : horizontals(size) + y * (size.cols + 1) + x;
}

/**
 * Returns the edge nearest to a point, which may lie between dots or outside them.
 * @param {Size} size
 * @param {Point} point
 */
export function nearestEdge(size, point) {
  const [x, y] = [clamp(Math.floor(point.x), 0, size.cols - 1), clamp(Math.floor(point.y), 0, size.rows - 1)];
  const [dx, dy] = [point.x - x - 0.5, point.y - y - 0.5];
  const [top, bottom, left, right] = boxSides(size, y * size.cols + x);
  if (Math.abs(dy) >= Math.abs(dx)) return dy < 0 ? top : bottom;
  return dx < 0 ? left : right;
}

/**
 * Returns a box's top, bottom, left and right edges.
 * @param {Size} size
 * @param {number} box
 */
export function boxSides(size, box) {
  const left = horizontals(size) + box + Math.floor(box / size.cols);
  return [box, box + size.cols, left, left + 1];
}

/**
 * Returns the one or two boxes that an edge borders.
 * @param {Size} size
 * @param {number} edge
 */
export function boxesBeside(size, edge) {
  const { cols, rows } = size;
  const vertical = edge - horizontals(size);
  if (vertical < 0) return edge < cols ? [edge] : edge >= cols * rows ? [edge - cols] : [edge - cols, edge];
  const x = vertical % (cols + 1);
  const right = vertical - Math.floor(vertical / (cols + 1));
  return x === 0 ? [right] : x === cols ? [right - 1] : [right - 1, right];
}

/**
 * Returns an edge as the attributes of an SVG line.
 * @param {Size} size
 * @param {number} edge
 */
export function edgeLine(size, edge) {
  const [from, to] = edgeEnds(size, edge);
  return { x1: from.x * CELL, y1: from.y * CELL, x2: to.x * CELL, y2: to.y * CELL };
}

/**
 * Returns the middle of an edge, in SVG units.
 * @param {Size} size
 * @param {number} edge
 */
export function edgeCentre(size, edge) {
  const { x1, y1, x2, y2 } = edgeLine(size, edge);
  return { x: (x1 + x2) / 2, y: (y1 + y2) / 2 };
}

/**
 * Returns the middle of a box, in SVG units.
 * @param {Size} size
 * @param {number} box
 */
export function boxCentre({ cols }, box) {
  return { x: ((box % cols) + 0.5) * CELL, y: (Math.floor(box / cols) + 0.5) * CELL };
}

/**
 * Names an edge by its dots, as it would be typed: "0 1 to 1 1".
 * @param {Size} size
 * @param {number} edge
 */
export function edgeText(size, edge) {
  const [from, to] = edgeEnds(size, edge);
  return t('board.edge', { from: `${from.x} ${from.y}`, to: `${to.x} ${to.y}` });
}

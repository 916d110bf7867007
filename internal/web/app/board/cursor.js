// The keyboard's way around the board.
/** @import { Size } from '../core/types.js' */
/** @import { Position } from './position.js' */
import { listed } from '../core/words.js';
import { boxesBeside, boxSides, edgeBetween, edgeEnds, edgeText } from './geometry.js';
import { FREE, NOBODY } from './position.js';

/** @type {Record<string, [number, number] | undefined>} */
export const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/**
 * Returns the edge half a box away in a direction, so that steps alternate between horizontal and
 * vertical edges and reach them all. At the border it stays put.
 * @param {Size} size
 * @param {number} edge
 * @param {[number, number]} direction
 */
export function stepFrom(size, edge, [dx, dy]) {
  const [from, to] = edgeEnds(size, edge);
  const middle = { x: (from.x + to.x + dx) / 2, y: (from.y + to.y + dy) / 2 };
  if (middle.x < 0 || middle.y < 0 || middle.x > size.cols || middle.y > size.rows) return edge;
  const [x, y] = [Math.floor(middle.x), Math.floor(middle.y)];
  if (from.y === to.y) {
    const top = Math.min(y, size.rows - 1);
    return edgeBetween(size, { x, y: top }, { x, y: top + 1 });
  }
  const left = Math.min(x, size.cols - 1);
  return edgeBetween(size, { x: left, y }, { x: left + 1, y });
}

/**
 * Returns the first free edge after one, going round, or the same edge if there is no other.
 * @param {Position} position
 * @param {number} edge
 */
export function nextFree({ edges }, edge) {
  return [edges.indexOf(FREE, edge + 1), edges.indexOf(FREE)].find((found) => found >= 0) ?? edge;
}

/**
 * Says what a sighted player sees at an edge.
 * @param {Position} position
 * @param {number} edge
 */
export function describeEdge(position, edge) {
  const { edges, owners } = position;
  const boxes = boxesBeside(position, edge).map((box) => {
    const sides = boxSides(position, box).filter((side) => edges[side] !== FREE).length;
    return owners[box] === NOBODY ? `a box with ${sides} of 4 sides` : 'a taken box';
  });
  return `${edgeText(position, edge)}, ${edges[edge] === FREE ? 'free' : 'drawn'}, beside ${listed(boxes)}.`;
}

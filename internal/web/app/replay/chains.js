/** @import { Position } from '../board/position.js' */
import { boxesBeside } from '../board/geometry.js';
import { freeSides } from '../board/position.js';

/**
 * A run of open boxes, each with two or three sides drawn, that fall one after another.
 * @typedef {{boxes: number[], loop: boolean}} Chain
 */

/**
 * Returns a position's chains and loops, longest first, each with its boxes in order.
 * @param {Position} position
 * @returns {Chain[]}
 */
export function chainsOf(position) {
  const exits = Array.from(position.owners, (_, box) => freeSides(position, box));
  const left = new Set(exits.flatMap(({ length }, box) => (length === 1 || length === 2 ? [box] : [])));
  const neighbours = exits.map((edges, box) =>
    edges.flatMap((edge) => boxesBeside(position, edge)).filter((next) => next !== box && left.has(next)),
  );

  // Walking from the ends first leaves only loops.
  const starts = [...[...left].filter((box) => neighbours[box].length < 2), ...left];
  const chains = starts.flatMap((start) => {
    const boxes = [];
    for (let box = start; left.delete(box); box = neighbours[box].find((next) => left.has(next)) ?? -1) boxes.push(box);
    return boxes.length > 0 ? [{ boxes, loop: neighbours[start].length === 2 }] : [];
  });
  return chains.sort((a, b) => b.boxes.length - a.boxes.length);
}

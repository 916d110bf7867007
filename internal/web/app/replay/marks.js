// What the review draws on the board.
/** @import { Position } from '../board/position.js' */
/** @import { Chain } from './chains.js' */
/** @import { Proof } from './review.js' */
import { h } from 'preact';
import { boxCentre, edgeCentre, edgeLine } from '../board/geometry.js';
import { signed, winnerClass } from './review.js';

/** Whoever is given a chain this long can always keep control. */
const LONG = 3;

/** On a board with more boxes to a side than this, one edge is hard to find without a ring around it. */
const LARGE_SIDE = 12;

/** @param {{position: Position, chains: Chain[]}} props */
export function ChainOutlines({ position, chains }) {
  return chains
    .filter(({ boxes }) => boxes.length > 1)
    .map(({ boxes, loop }) => {
      const centres = boxes.map((box) => boxCentre(position, box));
      const d = `M${centres.map(({ x, y }) => `${x} ${y}`).join('L')}${loop ? 'Z' : ''}`;
      const kind = loop ? 'loop' : boxes.length >= LONG ? 'long' : 'short';
      return h(
        'g',
        { key: boxes[0], class: `chain ${kind}`, 'data-chain': boxes.length },
        h('path', { class: 'rim', d }),
        h('path', { class: 'core', d }),
        h('text', centres[loop ? 0 : (boxes.length - 1) >> 1], boxes.length),
      );
    });
}

/**
 * Returns an edge as a line that stops short of its dots.
 * @param {Position} position
 * @param {number} edge
 */
function betweenDots(position, edge) {
  const { x1, y1, x2, y2 } = edgeLine(position, edge);
  const [dx, dy] = [(x2 - x1) * 0.13, (y2 - y1) * 0.13];
  return { x1: x1 + dx, y1: y1 + dy, x2: x2 - dx, y2: y2 - dy };
}

/**
 * The move that was played, the better one, and the margin that each free edge leads to.
 * @param {{position: Position, proof: Proof, played?: number, numbers: boolean}} props
 */
export function EdgeMarks({ position, proof: { edges = {}, mistake }, played = -1, numbers }) {
  const margins = new Set(Object.values(edges));
  const best = margins.size > 1 ? Math.max(...margins) : undefined;
  const roleOf = (/** @type {number} */ edge) => {
    if (edge === mistake?.better) return 'better';
    if (mistake && edge === played) return 'played';
    return edges[edge] === best ? 'best' : '';
  };
  const singled = mistake ? [played, mistake.better] : [];
  const labelled = numbers ? Object.keys(edges).map(Number) : [];

  const tag = (/** @type {number} */ edge) => {
    const { x, y } = edgeCentre(position, edge);
    const [role, margin] = [roleOf(edge), labelled.length > 0 ? edges[edge] : undefined];
    const sign = h('path', { d: role === 'better' ? 'M-7 0l5 5 9-10' : 'M-6-6L6 6M6-6L-6 6' });
    const width = Math.max(36, 14 + 10 * signed(margin ?? 0).length);
    const winner = margin === undefined ? '' : winnerClass(position.turn === 0 ? margin : -margin);
    return h(
      'g',
      { key: edge, class: `tag ${role} ${winner}`, transform: `translate(${x} ${y})`, 'data-margin': margin },
      h('rect', { x: -width / 2, y: -13, width, height: 26, rx: 13 }),
      margin === undefined ? sign : h('text', null, signed(margin)),
    );
  };
  const side = Math.max(position.cols, position.rows);
  const locator = (/** @type {number} */ edge) => {
    const { x, y } = edgeCentre(position, edge);
    return h('circle', { class: `locator ${roleOf(edge)}`, cx: x, cy: y, r: 5 * side });
  };
  return h(
    'g',
    { class: 'marks' },
    singled.map((edge) =>
      h('line', { class: `stroke ${roleOf(edge)}`, [`data-${roleOf(edge)}`]: edge, ...betweenDots(position, edge) }),
    ),
    [...new Set([...labelled, ...singled])].map(tag),
    side > LARGE_SIDE && singled.map(locator),
  );
}

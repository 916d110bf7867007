// What the review and the analysis draw on the board.
/** @import { Position } from '../board/position.js' */
/** @import { Mistake } from '../core/wire.js' */
/** @import { Chain } from './chains.js' */
/** @import { Proof } from '../core/wire.js' */
import { h } from 'preact';
import { edgeShape } from '../board/drawing.js';
import { boxCentre, edgeCentre, edgeLine } from '../board/geometry.js';
import { FREE } from '../board/position.js';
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
 * A label on the middle of an edge: its margin, or failing that a tick for the better move and a cross for the other.
 * @param {{position: Position, edge: number, role: string, margin?: number}} props margin is the mover's
 */
function Tag({ position, edge, role, margin }) {
  const { x, y } = edgeCentre(position, edge);
  const sign = h('path', { d: role === 'better' ? 'M-7 0l5 5 9-10' : 'M-6-6L6 6M6-6L-6 6' });
  const width = Math.max(38, 14 + 12 * signed(margin ?? 0).length);
  const winner = margin === undefined ? '' : winnerClass(position.turn === 0 ? margin : -margin);
  return h(
    'g',
    { class: `tag ${role} ${winner}`, transform: `translate(${x} ${y})`, 'data-margin': margin },
    h('rect', { x: -width / 2, y: -13, width, height: 26, rx: 13 }),
    margin === undefined ? sign : h('text', null, signed(margin)),
  );
}

/**
 * Singles out a mistaken move, or the better one.
 * @param {{position: Position, edge: number, role: 'played' | 'better', margin?: number}} props
 */
export function MoveMark({ position, edge, role, margin }) {
  const { x, y } = edgeCentre(position, edge);
  const side = Math.max(position.cols, position.rows);
  return h(
    'g',
    null,
    h('line', { class: `stroke ${role}`, [`data-${role}`]: edge, ...betweenDots(position, edge) }),
    h(Tag, { position, edge, role, margin }),
    side > LARGE_SIDE && h('circle', { class: `locator ${role}`, cx: x, cy: y, r: 5 * side }),
  );
}

/**
 * The proved margin that each edge leads to. The best are ringed, unless all are alike.
 * @param {{position: Position, edges: Record<string, number>, best?: number, except?: number[]}} props
 */
export function EdgeMarks({ position, edges, best, except = [] }) {
  const alike = Object.values(edges).every((margin) => margin === best);
  const allProved = Object.keys(edges).length === position.edges.filter((seat) => seat === FREE).length;
  return Object.entries(edges).map(([id, margin]) => {
    const role = margin === best && !(alike && allProved) ? 'best' : '';
    return !except.includes(Number(id)) && h(Tag, { key: id, position, edge: Number(id), role, margin });
  });
}

/**
 * The mover's chance after each edge, drawn so that it cannot be taken for a proof. The highest stand out.
 * @param {{position: Position, chances: Record<string, number>, even?: boolean}} props
 */
export function ChanceMarks({ position, chances, even }) {
  const best = even ? 1 : Math.max(...Object.values(chances));
  return Object.entries(chances).map(([id, chance]) => {
    const props = { key: id, class: chance === best ? 'guessed likeliest' : 'guessed', 'data-chance': chance };
    return h('text', { ...props, ...edgeCentre(position, Number(id)) }, `${Math.round(100 * chance)}%`);
  });
}

/**
 * Rings the edges by which the mover keeps control.
 * @param {{position: Position, keep: number[]}} props
 */
export function ControlMarks({ position, keep }) {
  return keep.map((edge) =>
    h('rect', {
      key: edge,
      class: `keeps seat-${position.turn}`,
      'data-keeps': edge,
      ...edgeShape(position, edge, 24),
    }),
  );
}

/**
 * What the review knows of a position: the move that was played, the better one, and every edge's margin.
 * @param {{position: Position, proof?: Proof, mistake?: Mistake, played: number, numbers: boolean}} props
 */
export function ProofMarks({ position, proof, mistake, played, numbers }) {
  const edges = (numbers && proof?.edges) || {};
  const best = Math.max(...Object.values(edges));
  return [
    h(EdgeMarks, { position, edges, best, except: mistake ? [played, mistake.better] : [] }),
    mistake && h(MoveMark, { position, edge: played, role: 'played', margin: edges[played] }),
    mistake && h(MoveMark, { position, edge: mistake.better, role: 'better', margin: edges[mistake.better] }),
  ];
}

// The SVG of a position. It knows nothing of input.
/** @import { ComponentChildren } from 'preact' */
/** @import { Size } from './geometry.js' */
/** @import { Position } from './position.js' */
import { h } from 'preact';
import { useMemo } from 'preact/hooks';
import { boxCentre, CELL, edgeLine, MARGIN } from './geometry.js';
import { FREE, lastTurn, NOBODY } from './position.js';

const EDGE_WIDTH = 7;
const HALO_WIDTH = 22;
const BOX_SIDE = 76;

/** Edges and boxes are drawn in runs of this many, and a move redraws only the runs it touches. */
const RUN = 100;

/** @param {number} length */
const range = (length) => Array.from({ length }, (_, i) => i);

/** @param {Size} size */
export function viewBox({ cols, rows }) {
  return [-MARGIN, -MARGIN, cols + 2 * MARGIN, rows + 2 * MARGIN].map((n) => n * CELL).join(' ');
}

/**
 * Returns an edge as the attributes of a rounded rectangle, which unlike a line has an area.
 * @param {Size} size
 * @param {number} edge
 */
export function edgeShape(size, edge, width = EDGE_WIDTH) {
  const { x1, y1, x2, y2 } = edgeLine(size, edge);
  return { x: x1 - width / 2, y: y1 - width / 2, width: x2 - x1 + width, height: y2 - y1 + width, rx: width / 2 };
}

/**
 * @param {Size} size
 * @param {number} box
 */
export function boxShape(size, box) {
  const { x, y } = boxCentre(size, box);
  return { x: x - BOX_SIDE / 2, y: y - BOX_SIDE / 2, width: BOX_SIDE, height: BOX_SIDE, rx: 8 };
}

/** @param {{signature: string, draw: () => ComponentChildren}} props */
function Run({ signature, draw }) {
  return useMemo(() => h('g', null, draw()), [signature]);
}

/**
 * @param {Int8Array} states
 * @param {(id: number) => ComponentChildren} drawOne
 * @param {(run: number) => string} context whatever else the drawing of a run depends on
 */
function inRuns(states, drawOne, context) {
  return range(Math.ceil(states.length / RUN)).map((run) => {
    const part = states.subarray(run * RUN, (run + 1) * RUN);
    const draw = () => range(part.length).map((i) => drawOne(run * RUN + i));
    return h(Run, { key: run, signature: `${part} ${context(run)}`, draw });
  });
}

/** @param {Size} size */
export function gridPaths({ cols, rows }) {
  const [xs, ys] = [cols, rows].map((boxes) => range(boxes + 1).map((i) => i * CELL));
  return {
    guides: [...xs.map((x) => `M${x} 0V${rows * CELL}`), ...ys.map((y) => `M0 ${y}H${cols * CELL}`)].join(''),
    dots: ys.flatMap((y) => xs.map((x) => `M${x} ${y}h0`)).join(''),
  };
}

/** @param {Size} size */
function Coordinates({ cols, rows }) {
  const offset = -0.29 * CELL;
  return h(
    'g',
    { class: 'coordinates' },
    range(cols + 1).map((x) => h('text', { x: x * CELL, y: offset }, x)),
    range(rows + 1).map((y) => h('text', { x: offset, y: y * CELL }, y)),
  );
}

/**
 * @param {object} props
 * @param {Position} props.position
 * @param {string[]} props.marks the letters in each seat's boxes
 * @param {boolean} [props.coordinates]
 * @param {ComponentChildren} [props.underlay] SVG between the boxes and the edges
 */
export function Drawing({ position, marks, coordinates, underlay }) {
  const { cols, rows, edges, owners } = position;
  const grid = useMemo(() => gridPaths(position), [cols, rows]);
  const latest = lastTurn(position);
  const latestBoxes = latest.flatMap((play) => play.boxes);

  const drawBox = (/** @type {number} */ box) => {
    const seat = owners[box];
    if (seat === NOBODY) return null;
    const classes = `box seat-${seat}${latestBoxes.includes(box) ? ' latest' : ''}`;
    return h(
      'g',
      { class: classes, 'data-box': box, 'data-owner': seat },
      h('rect', boxShape(position, box)),
      h('text', boxCentre(position, box), marks[seat]),
    );
  };
  const drawEdge = (/** @type {number} */ edge) => {
    const seat = edges[edge];
    const state = seat === FREE ? '' : seat === NOBODY ? ' given' : ` drawn seat-${seat}`;
    const data = { 'data-edge': edge, 'data-seat': seat >= 0 ? seat : undefined };
    return h('rect', { class: `edge${state}`, ...data, ...edgeShape(position, edge) });
  };
  const highlight = (/** @type {string} */ kind, /** @type {number} */ width) =>
    h(
      'g',
      { class: `${kind}s seat-${latest[0]?.seat ?? 0}` },
      latest.map(({ edge }) => h('rect', { key: edge, class: kind, ...edgeShape(position, edge, width) })),
    );

  return h(
    'svg',
    { class: 'drawing', viewBox: viewBox(position), 'aria-hidden': true },
    h('path', { class: 'guides', d: grid.guides }),
    coordinates && h(Coordinates, { cols, rows }),
    h(
      'g',
      null,
      inRuns(
        owners,
        drawBox,
        (run) => `${cols} ${marks} ${latestBoxes.filter((box) => Math.floor(box / RUN) === run)}`,
      ),
    ),
    h('g', null, underlay),
    highlight('halo', HALO_WIDTH),
    h(
      'g',
      null,
      inRuns(edges, drawEdge, () => `${cols} ${rows}`),
    ),
    highlight('stroke', EDGE_WIDTH + 1),
    h('path', { class: 'dots', d: grid.dots }),
  );
}

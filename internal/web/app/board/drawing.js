// The SVG of a position. It knows nothing of input.
/** @import { ComponentChildren } from 'preact' */
/** @import { Size } from './geometry.js' */
/** @import { Play, Position } from './position.js' */
import { Fragment, h } from 'preact';
import { useMemo, useRef } from 'preact/hooks';
import { boxCentre, CELL, edgeLine, MARGIN } from './geometry.js';
import { FREE, lastTurn, NOBODY } from './position.js';

const EDGE_WIDTH = 7;
const HALO_WIDTH = 22;
const BOX_SIDE = 76;

/** Edges and boxes are drawn in this many runs each, and a move redraws only the runs it touches. */
const RUNS = 16;

/** On a board with more boxes, an element for each edge would slow every move, so a run is a few paths. */
const LARGE_BOXES = 100;

/** @param {Size} size */
export const isLarge = ({ cols, rows }) => cols * rows > LARGE_BOXES;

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

/**
 * Returns the style that lays an element over a rectangle of the drawing. Whatever is animated is such an
 * element, since a browser lays out and paints a whole SVG again for each frame of an animation inside it.
 * @param {Size} size
 * @param {{x: number, y: number, width: number, height: number}} shape
 */
export function laidOver({ cols, rows }, { x, y, width, height }) {
  const [across, down] = [cols, rows].map((boxes) => ((boxes + 2 * MARGIN) * CELL) / 100);
  const [left, top] = [x + MARGIN * CELL, y + MARGIN * CELL];
  return `left:${left / across}%;top:${top / down}%;width:${width / across}%;height:${height / down}%`;
}

/** @type {(size: Size, edge: number) => string} */
export function edgePath(size, edge) {
  const { x1, y1, x2, y2 } = edgeLine(size, edge);
  return `M${x1} ${y1}L${x2} ${y2}`;
}

/** @type {(size: Size, box: number) => string} */
export function boxPath(size, box) {
  const { x, y } = boxShape(size, box);
  return `M${x} ${y}h${BOX_SIDE}v${BOX_SIDE}h-${BOX_SIDE}z`;
}

/**
 * Draws edges or boxes, and keeps the drawing of each run until its states or its context change.
 * @param {object} props
 * @param {Int8Array} props.states
 * @param {(ids: number[]) => ComponentChildren} props.draw
 * @param {(first: number, end: number) => string} props.context whatever else the drawing of a run depends on
 */
function Runs({ states, draw, context }) {
  const kept = useRef(/** @type {{states: Int8Array, context: string, drawn: ComponentChildren}[]} */ ([]));
  const length = Math.ceil(states.length / RUNS);
  kept.current = range(Math.ceil(states.length / length)).map((run) => {
    const [first, end, old] = [run * length, Math.min((run + 1) * length, states.length), kept.current[run]];
    const now = context(first, end);
    let same = old?.context === now;
    for (let id = first; same && id < end; id++) same = states[id] === old.states[id];
    const drawn = same ? old.drawn : h('g', null, draw(range(end - first).map((i) => first + i)));
    return { states, context: now, drawn };
  });
  return h(
    'g',
    null,
    kept.current.map(({ drawn }) => drawn),
  );
}

/**
 * Returns one path for each class that some of the ids have.
 * @param {number[]} ids
 * @param {(id: number) => string} classOf is '' for one that is not drawn
 * @param {(id: number) => string} pathOf
 */
function merged(ids, classOf, pathOf) {
  /** @type {Record<string, string>} */
  const paths = {};
  for (const id of ids) {
    const kind = classOf(id);
    if (kind) paths[kind] = (paths[kind] ?? '') + pathOf(id);
  }
  return Object.entries(paths).map(([kind, d]) => h('path', { key: kind, class: kind, d }));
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
 * @param {number[]} [props.lettered] on a large board, the left, top, right and bottom of the boxes that show letters
 * @param {boolean} [props.animated] the latest turn is laid under the SVG, in a parent of the same size
 */
export function Drawing({ position, marks, coordinates, underlay, lettered = [], animated }) {
  const { cols, rows, edges, owners } = position;
  const [guides, numbers, dots] = useMemo(() => {
    const grid = gridPaths(position);
    return [
      h('path', { class: 'guides', d: grid.guides }),
      h(Coordinates, { cols, rows }),
      h('path', { class: 'dots', d: grid.dots }),
    ];
  }, [cols, rows]);
  const latest = lastTurn(position);
  const latestBoxes = latest.flatMap((play) => play.boxes);

  const boxClass = (/** @type {number} */ box) =>
    owners[box] === NOBODY ? '' : `box seat-${owners[box]}${latestBoxes.includes(box) ? ' latest' : ''}`;
  const edgeClass = (/** @type {number} */ edge) =>
    edges[edge] === FREE ? '' : edges[edge] === NOBODY ? 'edge given' : `edge drawn seat-${edges[edge]}`;

  const drawBox = (/** @type {number} */ box) =>
    h(
      'g',
      { class: boxClass(box), 'data-box': box, 'data-owner': owners[box] },
      h('rect', boxShape(position, box)),
      h('text', boxCentre(position, box), marks[owners[box]]),
    );
  const settled = (/** @type {number} */ box) => owners[box] !== NOBODY && !(animated && latestBoxes.includes(box));
  const capture = (/** @type {number} */ box) => {
    const shape = boxShape(position, box);
    const viewBox = `${shape.x} ${shape.y} ${BOX_SIDE} ${BOX_SIDE}`;
    return h('svg', { key: box, class: 'capture', viewBox, style: laidOver(position, shape) }, drawBox(box));
  };
  const halo = (/** @type {Play} */ { edge }) =>
    h('i', { key: edge, class: 'halo', style: laidOver(position, edgeShape(position, edge, HALO_WIDTH)) });
  const drawEdge = (/** @type {number} */ edge) => {
    const seat = edges[edge];
    const data = { 'data-edge': edge, 'data-seat': seat >= 0 ? seat : undefined };
    return h('rect', { class: edgeClass(edge) || 'edge', ...data, ...edgeShape(position, edge) });
  };
  const [left, top, right, bottom] = lettered;
  const letter = (/** @type {number} */ box) => {
    const [x, y] = [box % cols, Math.floor(box / cols)];
    const shown = owners[box] !== NOBODY && x >= left && x < right && y >= top && y < bottom;
    return (
      shown &&
      h('text', { key: box, class: `letter seat-${owners[box]}`, ...boxCentre(position, box) }, marks[owners[box]])
    );
  };
  /** @type {((ids: number[]) => ComponentChildren)[]} */
  const [drawBoxes, drawEdges] = isLarge(position)
    ? [
        (ids) => [merged(ids, boxClass, (box) => boxPath(position, box)), ids.map(letter).filter(Boolean)],
        (ids) => merged(ids, edgeClass, (edge) => edgePath(position, edge)),
      ]
    : [(ids) => ids.map((box) => settled(box) && drawBox(box)), (ids) => ids.map(drawEdge)];
  const seat = `seat-${latest[0]?.seat ?? 0}`;
  const turn = latest.map(({ edge }) => edgePath(position, edge)).join('');

  const drawing = h(
    'svg',
    { class: 'drawing', viewBox: viewBox(position), 'aria-hidden': true },
    guides,
    coordinates && numbers,
    h(Runs, {
      states: owners,
      draw: drawBoxes,
      context: (first, end) =>
        `${cols} ${rows} ${marks} ${lettered} ${latestBoxes.filter((box) => box >= first && box < end)}`,
    }),
    h('g', null, underlay),
    !animated && h('path', { class: `halos ${seat}`, d: turn, 'stroke-width': HALO_WIDTH }),
    h(Runs, { states: edges, draw: drawEdges, context: () => `${cols} ${rows}` }),
    h('path', { class: `strokes ${seat}`, d: turn, 'stroke-width': EDGE_WIDTH + 1 }),
    dots,
  );
  return h(
    Fragment,
    null,
    animated && h('div', { class: 'layer', 'aria-hidden': true }, latestBoxes.map(capture)),
    animated && h('div', { class: `layer halos ${seat}` }, latest.map(halo)),
    drawing,
  );
}

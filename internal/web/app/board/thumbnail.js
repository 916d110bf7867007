/** @import { Position } from './position.js' */
import { h } from 'preact';
import { gridPaths, viewBox } from './drawing.js';
import { boxCentre, edgeLine } from './geometry.js';
import { FREE } from './position.js';

const BOX_SIDE = 80;

/**
 * A small, read-only board that takes its parent's width. It has a few paths for each seat, however
 * large the position, so a page can show dozens.
 * @param {{position: Position, label: string}} props
 */
export function Thumbnail({ position, label }) {
  const line = (/** @type {number} */ edge) => {
    const { x1, y1, x2, y2 } = edgeLine(position, edge);
    return `M${x1} ${y1}L${x2} ${y2}`;
  };
  const square = (/** @type {number} */ box) => {
    const { x, y } = boxCentre(position, box);
    return `M${x - BOX_SIDE / 2} ${y - BOX_SIDE / 2}h${BOX_SIDE}v${BOX_SIDE}h-${BOX_SIDE}z`;
  };
  const edges = Array.from(position.edges, (seat, edge) => (seat === FREE ? '' : line(edge))).join('');
  const boxes = position.scores.map((_, seat) =>
    Array.from(position.owners, (owner, box) => (owner === seat ? square(box) : '')).join(''),
  );
  const last = position.plays.at(-1);
  return h(
    'svg',
    { class: 'thumbnail', viewBox: viewBox(position), role: 'img', 'aria-label': label },
    boxes.map((d, seat) => h('path', { class: `taken seat-${seat}`, d })),
    h('path', { class: 'edges', d: edges }),
    last && h('path', { class: `newest seat-${last.seat}`, d: line(last.edge) }),
    h('path', { class: 'dots', d: gridPaths(position).dots }),
  );
}

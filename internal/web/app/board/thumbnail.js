/** @import { Position } from './position.js' */
import { h } from 'preact';
import { boxPath, edgePath, gridPaths, viewBox } from './drawing.js';
import { FREE } from './position.js';

/**
 * A small, read-only board that takes its parent's width. It has a few paths for each seat, however
 * large the position, so a page can show dozens.
 * @param {{position: Position, label: string}} props
 */
export function Thumbnail({ position, label }) {
  const edges = Array.from(position.edges, (seat, edge) => (seat === FREE ? '' : edgePath(position, edge))).join('');
  const boxes = position.scores.map((_, seat) =>
    Array.from(position.owners, (owner, box) => (owner === seat ? boxPath(position, box) : '')).join(''),
  );
  const last = position.plays.at(-1);
  return h(
    'svg',
    { class: 'thumbnail', viewBox: viewBox(position), role: 'img', 'aria-label': label },
    boxes.map((d, seat) => h('path', { class: `taken seat-${seat}`, d })),
    h('path', { class: 'edges', d: edges }),
    last && h('path', { class: `newest seat-${last.seat}`, d: edgePath(position, last.edge) }),
    h('path', { class: 'dots', d: gridPaths(position).dots }),
  );
}

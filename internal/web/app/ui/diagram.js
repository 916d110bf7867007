import { h } from 'preact';
import { Drawing } from '../board/drawing.js';
import { positionAt } from '../board/position.js';

/**
 * A still picture of a game between A and B, played out under the real rules.
 * @param {{cols: number, rows: number, drawn?: number[], moves: number[], first?: number, label: string}} props
 */
export function Diagram({ label, drawn = [], first = 0, ...game }) {
  const position = positionAt({ ...game, drawn, first, seats: [{}, {}] });
  return h('div', { class: 'diagram', role: 'img', 'aria-label': label }, h(Drawing, { position, marks: ['A', 'B'] }));
}

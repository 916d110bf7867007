import { Fragment, h } from 'preact';
import { Drawing } from '../board/drawing.js';
import { positionAt } from '../board/position.js';
import { Dialog } from './dialog.js';

/**
 * A still picture of a game between A and B, played out under the real rules.
 * @param {{cols: number, rows: number, drawn?: number[], moves: number[], first?: number, label: string}} props
 */
export function Diagram({ label, drawn = [], first = 0, ...game }) {
  const position = positionAt({ ...game, drawn, first, seats: [{}, {}] });
  return h('div', { class: 'diagram', role: 'img', 'aria-label': label }, h(Drawing, { position, marks: ['A', 'B'] }));
}

/** Two corridors of four boxes, open at both ends. B has to open one. */
const CORRIDORS = { cols: 4, rows: 2, first: 1, drawn: [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11] };

const LESSONS = [
  {
    title: 'The rules',
    text: 'Take turns joining two neighbouring dots. Draw the fourth side of a box and it is yours, and you must draw again. When every edge is drawn, most boxes wins. You never have to take a box.',
    figures: [
      { cols: 2, rows: 2, moves: [0, 6], label: 'A and B each draw an edge.' },
      { cols: 2, rows: 2, moves: [0, 6, 5, 2], label: 'B gives a box its third side.' },
      { cols: 2, rows: 2, moves: [0, 6, 5, 2, 7, 11], label: 'A takes it, and draws again.' },
    ],
  },
  {
    title: 'The double-cross',
    text: 'Late in a game, every edge opens a chain of boxes to your opponent. If you take all of a chain, you must open the next. So leave the last two: your opponent takes both with one stroke, and has to open the next chain for you.',
    figures: [
      { ...CORRIDORS, moves: [12], label: 'B has to open a chain.' },
      { ...CORRIDORS, moves: [12, 13, 14, 16], label: 'A takes two and leaves two.' },
      { ...CORRIDORS, moves: [12, 13, 14, 16, 15, 17], label: 'B takes both, and must open the next.' },
      { ...CORRIDORS, moves: [12, 13, 14, 16, 15, 17, 18, 19, 20, 21], label: 'A wins 6–2. Greed would have tied.' },
    ],
  },
];

const CONTROLS = [
  ['Mouse', 'Point near an edge and click.'],
  ['Touch', 'Tap near an edge, or drag from dot to dot.'],
  ['Keyboard', 'Tab to the board. Arrows choose an edge and Enter draws it. N finds a free edge, L the last move.'],
  ['Large boards', 'Pinch, scroll or press + and − to zoom. Drag to pan.'],
];

/** @param {{onClose: () => void}} props */
export function HelpDialog({ onClose }) {
  const lessons = LESSONS.map(({ title, text, figures }) =>
    h(
      Fragment,
      null,
      h('h3', null, title),
      h('p', null, text),
      h(
        'div',
        { class: 'figures' },
        figures.map((figure) =>
          h(
            'figure',
            { style: { '--cols': figure.cols } },
            h(Diagram, figure),
            h('figcaption', { 'aria-hidden': true }, figure.label),
          ),
        ),
      ),
    ),
  );
  const controls = CONTROLS.map(([device, how]) => [h('dt', null, device), h('dd', null, how)]);
  return h(
    Dialog,
    { title: 'How to play', kind: 'wide', onClose },
    lessons,
    h('h3', null, 'Controls'),
    h('dl', null, controls),
  );
}

import { Fragment, h } from 'preact';
import { t } from '../core/text.js';
import { Diagram } from './diagram.js';
import { Dialog } from './dialog.js';
import 'texts:help';
import './help.css';

/** Two corridors of four boxes, open at both ends. B has to open one. */
const CORRIDORS = { cols: 4, rows: 2, first: 1, drawn: [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11] };

const topics = () => [
  {
    title: t('help.rulesTitle'),
    text: t('help.rules'),
    figures: [
      { cols: 2, rows: 2, moves: [0, 6], label: t('help.rulesFirst') },
      { cols: 2, rows: 2, moves: [0, 6, 5, 2], label: t('help.rulesSecond') },
      { cols: 2, rows: 2, moves: [0, 6, 5, 2, 7, 11], label: t('help.rulesThird') },
    ],
  },
  {
    title: t('help.crossTitle'),
    text: t('help.cross'),
    figures: [
      { ...CORRIDORS, moves: [12], label: t('help.crossFirst') },
      { ...CORRIDORS, moves: [12, 13, 14, 16], label: t('help.crossSecond') },
      { ...CORRIDORS, moves: [12, 13, 14, 16, 15, 17], label: t('help.crossThird') },
      { ...CORRIDORS, moves: [12, 13, 14, 16, 15, 17, 18, 19, 20, 21], label: t('help.crossFourth') },
    ],
  },
];

const controls = () => [
  [t('help.mouse'), t('help.mouseHow')],
  [t('help.touch'), t('help.touchHow')],
  [t('help.keyboard'), t('help.keyboardHow')],
  [t('help.large'), t('help.largeHow')],
];

/** @param {{onClose: () => void}} props */
export function HelpDialog({ onClose }) {
  const sections = topics().map(({ title, text, figures }) =>
    h(
      Fragment,
      null,
      h('h3', null, title),
      h('p', null, text),
      h(
        'div',
        { class: 'help-pictures' },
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
  const ways = controls().map(([device, how]) => [h('dt', null, device), h('dd', null, how)]);
  return h(
    Dialog,
    { title: t('app.howToPlay'), kind: 'wide', onClose },
    sections,
    h('h3', null, t('help.controls')),
    h('dl', null, ways),
  );
}

import { h } from 'preact';
import { useInfo } from '../core/api.js';
import { Dialog } from './dialog.js';

/** @param {{onClose: () => void}} props */
export function AboutDialog({ onClose }) {
  const { version = '' } = useInfo();
  const licence = (/** @type {string} */ name) =>
    h('a', { href: `assets/lib/${name.toLowerCase()}/LICENSE.txt`, target: '_blank' }, name);
  return h(
    Dialog,
    { title: 'About', onClose },
    h('p', null, 'Doublecross is Dots and Boxes in real time, named after the sacrifice that wins it.'),
    h(
      'p',
      null,
      'There are no accounts and no trackers. This browser keeps a random token, which is how the server knows your seats and games.',
    ),
    h(
      'p',
      null,
      'It is free software under the MIT licence, and uses ',
      licence('Preact'),
      ' and the ',
      licence('Fraunces'),
      ' typeface.',
    ),
    h('p', { class: 'muted' }, `Version ${version}`),
  );
}

import { h } from 'preact';
import { useInfo } from '../core/api.js';
import { rich, t } from '../core/text.js';
import { Dialog } from './dialog.js';

export const needs = { text: ['help'] };

/** @param {{onClose: () => void}} props */
export function AboutDialog({ onClose }) {
  const { version = '', database } = useInfo();
  const licence = (/** @type {string} */ name) =>
    h('a', { href: `assets/lib/${name.toLowerCase()}/LICENSE.txt`, target: '_blank' }, name);
  return h(
    Dialog,
    { title: t('app.about'), onClose },
    h('p', null, t('help.about')),
    h('p', null, t('help.privacy')),
    database && h('p', null, t('help.accounts')),
    h('p', null, rich('help.licence', { preact: licence('Preact'), fraunces: licence('Fraunces') })),
    h('p', { class: 'muted' }, t('help.version', { version })),
  );
}

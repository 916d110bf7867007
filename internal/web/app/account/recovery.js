import { h } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import { base } from '../core/router.js';
import { t } from '../core/text.js';
import { Button } from '../ui/controls.js';
import { Page } from '../ui/page.js';
import { save } from './fetching.js';
import { goOn } from './forms.js';

/**
 * Shows a recovery code, for the only time.
 * @param {{handle: string, code: string, onDone: () => void}} props
 */
export function RecoveryCode({ handle, code, onDone }) {
  const shown = useRef(/** @type {HTMLDivElement | null} */ (null));
  useEffect(() => shown.current?.focus(), []);
  const note = new Blob([t('signin.recoveryFile', { site: base, handle, code })], { type: 'text/plain' });
  return h(
    'div',
    { class: 'stack recovery', ref: shown, tabIndex: -1 },
    h('p', null, t('signin.recoveryAdvice')),
    h('strong', { class: 'secret' }, code),
    h(
      'div',
      { class: 'actions end' },
      h(Button, { onClick: () => save(note, `doublecross-${handle}.txt`) }, t('signin.saveFile')),
      h(Button, { kind: 'primary', onClick: onDone }, t('signin.savedIt')),
    ),
  );
}

/** @param {{title: string, handle: string, code: string}} props */
export function RecoveryPage({ title, handle, code }) {
  const card = h(RecoveryCode, { handle, code, onDone: () => goOn(`players/${handle}`) });
  return h(
    Page,
    { title, layout: 'account narrow' },
    h('h1', null, title),
    h('section', { class: 'card' }, h('h2', null, t('signin.yourRecoveryCode')), card),
  );
}

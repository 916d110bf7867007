import { h } from 'preact';
import { useEffect, useLayoutEffect, useRef } from 'preact/hooks';
import { account } from '../core/profile.js';
import { base } from '../core/router.js';
import { t } from '../core/text.js';
import { Button } from '../ui/controls.js';
import { Page } from '../ui/page.js';
import { save } from './fetching.js';
import { goOn } from './forms.js';

const UNSAVED = 'doublecross.recovery';

/** Returns the recovery code that this tab showed to this session, if its owner has yet to say that they saved it. */
export function unsavedCode() {
  try {
    const { token, code } = JSON.parse(sessionStorage.getItem(UNSAVED) ?? '{}');
    return token === account.value?.token ? String(code ?? '') : '';
  } catch {
    return '';
  }
}

/** @param {string} code '' forgets it */
function keepUnsaved(code) {
  try {
    if (code) sessionStorage.setItem(UNSAVED, JSON.stringify({ token: account.value?.token, code }));
    else sessionStorage.removeItem(UNSAVED);
  } catch {
    // Where storage is blocked the code lasts as long as the page.
  }
}

account.follow((who) => who || keepUnsaved(''));

/**
 * Shows a recovery code. The server cannot show it again, so the tab keeps it until it has been saved.
 * @param {{handle: string, code: string, onDone: () => void}} props
 */
export function RecoveryCode({ handle, code, onDone }) {
  const shown = useRef(/** @type {HTMLDivElement | null} */ (null));
  useEffect(() => shown.current?.focus(), []);
  useLayoutEffect(() => keepUnsaved(code), [code]); // A slow phone may be reloaded before it paints.
  const saved = () => {
    keepUnsaved('');
    onDone();
  };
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
      h(Button, { kind: 'primary', onClick: saved }, t('signin.savedIt')),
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

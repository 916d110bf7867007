/** @import { ComponentChildren } from 'preact' */
import { h } from 'preact';
import { useEffect, useId, useLayoutEffect, useRef, useState } from 'preact/hooks';
import { lazy } from '../core/load.js';
import { t } from '../core/text.js';
import { IconButton } from './icons.js';
import { Announcements, complain, Toast } from './notices.js';

/** How long a confirmation stays disabled, so that the second half of a double click cannot give it. */
const CONFIRM_AFTER_MS = 500;

/**
 * A modal dialog, open for as long as it is rendered.
 * @param {{title: string, onClose: () => void, kind?: 'wide' | 'menu' | 'growing', children?: ComponentChildren}} props
 */
export function Dialog({ title, onClose, kind, children }) {
  const dialog = useRef(/** @type {HTMLDialogElement | null} */ (null));
  const titleId = useId();
  useLayoutEffect(() => {
    const element = dialog.current;
    element?.showModal();
    return () => element?.close(); // hands the focus back
  }, []);
  const pressedOutside = useRef(false);
  const handlers = {
    onCancel: (/** @type {Event} */ event) => event.target === dialog.current && onClose(),
    onPointerDown: (/** @type {PointerEvent} */ event) => {
      pressedOutside.current = onBackdrop(event);
    },
    // Closing at the press would pass a finger's click to whatever lies beneath. A second click is the
    // rest of the double click that opened the dialog.
    onClick: (/** @type {MouseEvent} */ event) =>
      pressedOutside.current && event.detail < 2 && onBackdrop(event) && onClose(),
  };
  return h(
    'dialog',
    { ref: dialog, class: kind, 'aria-labelledby': titleId, ...handlers },
    h(
      'div',
      { class: 'dialog-body' },
      h(
        'div',
        { class: 'dialog-title' },
        h('h2', { id: titleId }, title),
        h(IconButton, { icon: 'close', label: t('app.close'), onClick: onClose }),
      ),
      children,
    ),
    h(Toast, null),
    h(Announcements, { fromNow: true }),
  );
}

/**
 * A dialog is the target of presses on its backdrop, but also of those on its scroll bar.
 * @param {MouseEvent} event
 */
function onBackdrop({ target, clientX: x, clientY: y }) {
  if (!(target instanceof HTMLDialogElement)) return false;
  const { left, right, top, bottom } = target.getBoundingClientRect();
  return x < left || x > right || y < top || y > bottom;
}

/**
 * Returns a dialog whose module loads when it is first opened.
 * @template {object} Module
 * @template {keyof Module} Name
 * @param {() => Promise<Module>} importModule
 * @param {Name} name
 */
export function lazyDialog(importModule, name) {
  return lazy(importModule, name, (error, { onClose }) => {
    complain(error);
    onClose?.();
  });
}

/**
 * Asks before something that cannot be undone.
 * @param {object} props
 * @param {string} props.title
 * @param {string} props.text
 * @param {string} props.action
 * @param {() => void} props.onConfirm
 * @param {() => void} props.onClose
 * @param {ComponentChildren} [props.children] choices that go above the text
 */
export function Confirm({ title, text, action, onConfirm, onClose, children }) {
  const [disabled, setDisabled] = useState(true);
  useEffect(() => {
    const timer = setTimeout(() => setDisabled(false), CONFIRM_AFTER_MS);
    return () => clearTimeout(timer);
  }, []);
  const confirm = () => {
    onClose();
    onConfirm();
  };
  return h(
    Dialog,
    { title, onClose },
    children,
    h('p', null, text),
    h(
      'div',
      { class: 'actions end' },
      h('button', { type: 'button', class: 'button', onClick: onClose }, t('app.cancel')),
      h('button', { type: 'button', class: 'button danger', disabled, onClick: confirm }, action),
    ),
  );
}

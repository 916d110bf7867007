/** @import { ComponentChildren } from 'preact' */
import { h } from 'preact';
import { useId, useLayoutEffect, useRef } from 'preact/hooks';
import { IconButton } from './icons.js';
import { Announcements, Toast } from './notices.js';

/**
 * A modal dialog, open for as long as it is rendered.
 * @param {{title: string, onClose: () => void, kind?: 'wide' | 'menu', children?: ComponentChildren}} props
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
    // Closing at the press would hand a finger's click to whatever lies beneath.
    onClick: (/** @type {MouseEvent} */ event) => pressedOutside.current && onBackdrop(event) && onClose(),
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
        h(IconButton, { icon: 'close', label: 'Close', onClick: onClose }),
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
 * Asks before something that cannot be undone.
 * @param {{title: string, text: string, action: string, onConfirm: () => void, onClose: () => void}} props
 */
export function Confirm({ title, text, action, onConfirm, onClose }) {
  const confirm = () => {
    onClose();
    onConfirm();
  };
  return h(
    Dialog,
    { title, onClose },
    h('p', null, text),
    h(
      'div',
      { class: 'actions end' },
      h('button', { type: 'button', class: 'button', onClick: onClose }, 'Cancel'),
      h('button', { type: 'button', class: 'button danger', onClick: confirm }, action),
    ),
  );
}

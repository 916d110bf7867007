/** @import { ComponentChildren } from 'preact' */
import { h } from 'preact';
import { useId, useLayoutEffect, useRef } from 'preact/hooks';
import { IconButton } from './icons.js';
import { Toast } from './notices.js';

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
  const onCancel = (/** @type {Event} */ event) => event.target === dialog.current && onClose();
  return h(
    'dialog',
    // A press that lands on the element itself is on its backdrop.
    { ref: dialog, class: kind, 'aria-labelledby': titleId, onCancel, onPointerDown: onCancel },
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
  );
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

/** @import { Room } from '../core/types.js' */
import './style.js';
import { h } from 'preact';
import { useState } from 'preact/hooks';
import { Refusal, request } from '../core/api.js';
import { navigate } from '../core/router.js';
import { Form, labelled, TextInput } from '../ui/controls.js';
import { Dialog } from '../ui/dialog.js';
import { errorText } from '../ui/notices.js';

/** The server's limit. Checking it here spares uploading a film that was picked by mistake. */
const MAX_BYTES = 1 << 20;

/** @param {{onClose: () => void}} props */
export function ImportDialog({ onClose }) {
  const [file, setFile] = useState(/** @type {File | undefined} */ (undefined));
  const [text, setText] = useState('');
  const [size, setSize] = useState(/** @type {string | undefined} */ (undefined));
  const [problem, setProblem] = useState('');

  // A file goes as bytes, since only the server can tell its encoding.
  const open = async (/** @type {Blob} */ body) => {
    try {
      if (body.size > MAX_BYTES) throw new Error('This is too large for a game record: the limit is 1 MiB');
      const route = `api/records?size=${encodeURIComponent(size?.trim() ?? '')}`;
      const response = await request(route, { method: 'POST', body, headers: { 'Content-Type': 'text/plain' } });
      const room = /** @type {Room} */ (await response.json());
      navigate(`r/${room.code}/${room.game}`);
    } catch (error) {
      if (error instanceof Refusal && error.code === 'size_needed') setSize(size ?? '');
      setProblem(errorText(error));
    }
  };
  const onFile = (/** @type {Event} */ event) => {
    const chosen = /** @type {HTMLInputElement} */ (event.target).files?.[0];
    setFile(chosen);
    if (chosen) open(chosen);
  };
  const onText = (/** @type {Event} */ event) => {
    setFile(undefined);
    setText(/** @type {HTMLTextAreaElement} */ (event.target).value);
  };
  // Emptied first, so that choosing the same file again, once mended, counts as a change.
  const forget = (/** @type {Event} */ event) =>
    Object.assign(/** @type {HTMLInputElement} */ (event.target), { value: '' });

  return h(
    Dialog,
    { title: 'Open a game record', onClose },
    h(
      Form,
      { class: 'stack import', onSubmit: () => open(file ?? new Blob([text])) },
      h(
        'p',
        { class: 'muted' },
        'A Doublecross record, a .dbl move list, or OpenSpiel action ids. It gets a link of its own for 30 days.',
      ),
      labelled('Choose a file', h('input', { type: 'file', onClick: forget, onChange: onFile })),
      labelled(
        'Or paste it',
        h('textarea', {
          rows: 5,
          spellcheck: false,
          value: text,
          placeholder: '3,3\n(1, 0) - (1, 1)',
          onInput: onText,
        }),
      ),
      h('p', { class: 'problem', role: 'alert' }, problem),
      size !== undefined &&
        labelled(
          'Size in boxes, columns by rows',
          h(TextInput, { name: 'size', value: size, placeholder: '5x5', onText: setSize }),
        ),
      h('button', { type: 'submit', class: 'button primary' }, 'Open'),
    ),
  );
}

/** @import { Source } from './reading.js' */
import { h } from 'preact';
import { useRef, useState } from 'preact/hooks';
import { Refusal } from '../core/api.js';
import { t } from '../core/text.js';
import { Form, labelled, TextInput } from '../ui/controls.js';
import { errorText } from '../ui/notices.js';

/** The server's limit. Checking it here spares uploading a film that was picked by mistake. */
const MAX_BYTES = 1 << 20;

/**
 * Takes a record from a file or from pasted text, and asks for its size if the server needs that.
 * @param {object} props
 * @param {string} props.intro
 * @param {string} props.example
 * @param {(source: Source) => Promise<void>} props.onOpen what it throws is shown
 */
export function RecordForm({ intro, example, onOpen }) {
  const chooser = useRef(/** @type {HTMLInputElement | null} */ (null));
  const [text, setText] = useState('');
  const [size, setSize] = useState('');
  // The size goes only with the record that lacked one, so a wrong size cannot spoil the next record.
  const [sizeNeeded, setSizeNeeded] = useState(false);
  const [problem, setProblem] = useState('');

  const open = async (/** @type {string} */ givenSize) => {
    const record = chooser.current?.files?.[0] ?? new Blob([text]);
    try {
      if (record.size > MAX_BYTES) throw new Error(t('importing.tooLarge'));
      // A browser will not read a file that has changed since it was chosen.
      const bytes = await record.arrayBuffer().catch(() => {
        forgetFile();
        chooser.current?.focus();
        throw new Error(t('importing.fileChanged'));
      });
      await onOpen({ bytes, size: givenSize.trim() });
    } catch (error) {
      if (error instanceof Refusal && error.code === 'size_needed') setSizeNeeded(true);
      setProblem(errorText(error));
    }
  };
  const forgetFile = () => {
    if (chooser.current) chooser.current.value = '';
  };
  const onFile = () => {
    setSizeNeeded(false);
    if (chooser.current?.files?.length) open('');
  };
  const onText = (/** @type {Event} */ event) => {
    forgetFile();
    setSizeNeeded(false);
    setText(/** @type {HTMLTextAreaElement} */ (event.target).value);
  };

  return h(
    Form,
    { class: 'stack import', onSubmit: () => open(sizeNeeded ? size : '') },
    h('p', { class: 'muted' }, intro),
    // The field is emptied as it opens, so that choosing the same file again counts as a change.
    labelled(
      t('importing.chooseFile'),
      h('input', { ref: chooser, type: 'file', onClick: forgetFile, onChange: onFile }),
    ),
    labelled(
      t('importing.paste'),
      h('textarea', { rows: 6, wrap: 'off', spellcheck: false, value: text, placeholder: example, onInput: onText }),
    ),
    h('p', { class: 'problem', role: 'alert' }, problem),
    sizeNeeded &&
      labelled(t('importing.size'), h(TextInput, { name: 'size', value: size, placeholder: '5x5', onText: setSize })),
    h('button', { type: 'submit', class: 'button primary' }, t('importing.open')),
  );
}

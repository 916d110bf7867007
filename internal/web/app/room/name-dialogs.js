/** @import { Props } from './dialogs.js' */
import { h } from 'preact';
import { useState } from 'preact/hooks';
import { useInfo } from '../core/api.js';
import { prefer, preferences } from '../core/profile.js';
import { shownName, t } from '../core/text.js';
import { isEmpty, seatText } from '../core/words.js';
import { Form, labelled, NameInput } from '../ui/controls.js';
import { Dialog } from '../ui/dialog.js';
import 'texts:setup';

/** Matches a name that leaves no mark, which the server takes for none. */
const BLANK = /^[\s\p{Cc}\p{Cf}\p{M}\p{Default_Ignorable_Code_Point}\u2800\u{1d159}]*$/u;

/**
 * @param {object} props
 * @param {string} props.title
 * @param {string[][]} props.fields pairs of a label and the name to begin with
 * @param {string} props.action
 * @param {(names: string[]) => Promise<unknown>} props.onSubmit
 * @param {() => void} props.onClose
 */
function NamesDialog({ title, fields, action, onSubmit, onClose }) {
  const [names, setNames] = useState(fields.map(([, name]) => name));
  const inputs = names.map((value, i) =>
    labelled(
      fields[i][0],
      h(NameInput, {
        value: value === fields[i][1] ? shownName(value) : value,
        onText: (text) => setNames(names.with(i, text)),
        onFocus: (/** @type {Event} */ event) => /** @type {HTMLInputElement} */ (event.target).select(),
        autofocus: i === 0,
      }),
    ),
  );
  const submit = () => {
    if (names.some((name) => BLANK.test(name))) throw new Error(t('setup.blankName'));
    return onSubmit(names).then(onClose);
  };
  return h(
    Dialog,
    { title, onClose },
    h(
      Form,
      { class: 'stack', onSubmit: submit },
      inputs,
      h('button', { type: 'submit', class: 'button primary' }, action),
    ),
  );
}

/** @param {Props} props */
export function RenameDialog({ view, onClose }) {
  const { room, session } = view;
  const [mine] = useState(view.mine);
  const seated = mine.map((seat) => [
    mine.length > 1 ? seatText(seat) : t('app.yourName'),
    room.seats[seat]?.name ?? '',
  ]);
  return h(NamesDialog, {
    title: t('room.changeName'),
    fields: mine.length > 0 ? seated : [[t('app.yourName'), preferences.value.name || view.name]],
    action: t('setup.save'),
    onSubmit: async (names) => {
      for (const [i, name] of names.entries()) await session.ask({ type: 'name', seat: mine[i], name });
      prefer({ name: names[0].trim() });
    },
    onClose,
  });
}

/** @param {Props} props */
export function AddPlayerDialog({ view: { room, session }, onClose }) {
  const seat = room.seats.findIndex(isEmpty);
  const field = [t('setup.theirName'), `Player ${seat + 1}`];
  return h(NamesDialog, {
    title: t('room.addPlayer'),
    fields: useInfo().generatedNames ? [] : [field],
    action: t('setup.addPlayer'),
    onSubmit: async ([name]) => {
      if (seat < 0) throw new Error(t('setup.noSeatLeft'));
      await session.ask({ type: 'sit', seat, name });
    },
    onClose,
  });
}

// Adding pupils, and what a teacher can do for one.
/** @import { Member, Pupil, PupilList } from '../core/wire.js' */
import { h } from 'preact';
import { useState } from 'preact/hooks';
import { AccountForm, Field } from '../account/forms.js';
import { api } from '../core/api.js';
import { t } from '../core/text.js';
import { Button, labelled, Switch } from '../ui/controls.js';
import { Confirm, Dialog } from '../ui/dialog.js';
import { complain } from '../ui/notices.js';

/**
 * @typedef {object} CardProps
 * @property {string} route the class's
 * @property {string} page the address to which a card's QR code leads
 * @property {(pupils: Pupil[]) => void} onCards
 */

/** @param {CardProps} props */
export function RegisterForm({ route, page, onCards }) {
  const onSubmit = async (/** @type {Record<string, string>} */ { names }) =>
    onCards(/** @type {PupilList} */ (await api(`${route}/pupils`, { names: names.split('\n'), page })).pupils);
  // A spelling checker may send what is typed to its maker.
  const field = { name: 'names', class: 'register', rows: 8, required: true, spellcheck: false, autocomplete: 'off' };
  return h(
    AccountForm,
    { action: t('group.makeCards'), onSubmit },
    labelled(t('group.names'), h('textarea', field)),
    h('small', null, t('group.namesHint')),
  );
}

/** @param {CardProps & {pupil: Member, reload: () => void, onClose: () => void}} props */
export function PupilDialog({ route, page, pupil, reload, onCards, onClose }) {
  const [removing, setRemoving] = useState(false);
  const [released, setReleased] = useState(Boolean(pupil.released));
  const { player, name = '', handle } = pupil;
  const own = `${route}/members/${player}`;
  if (removing) {
    const onConfirm = () => api(own, undefined, 'DELETE').then(reload, complain);
    return h(Confirm, { title: name, text: t('group.removePupilText'), action: t('group.remove'), onConfirm, onClose });
  }
  const replace = async () =>
    onCards(/** @type {PupilList} */ (await api(`${route}/cards`, { replace: player, page })).pupils);
  const onSubmit = async (/** @type {Record<string, string>} */ { title }) => {
    await api(own, { name: title, released }, 'PATCH');
    onClose();
    reload();
  };
  return h(
    Dialog,
    { title: name, onClose },
    h(
      'div',
      { class: 'actions' },
      h(Button, { onClick: replace }, t('group.replaceCard')),
      h('a', { class: 'button', href: `players/${handle}` }, t('event.games')),
    ),
    h('small', null, t('group.replaceCardHint')),
    h(
      AccountForm,
      { action: t('group.save'), onSubmit },
      h(Field, { label: t('event.name'), name: 'title', maxLength: 80, defaultValue: name, dir: 'auto' }),
      h(Switch, { label: t('group.release'), checked: released, onToggle: setReleased }),
      h('small', null, t('group.releaseHint')),
    ),
    h(Button, { kind: 'quiet', onClick: () => setRemoving(true) }, t('group.remove')),
  );
}

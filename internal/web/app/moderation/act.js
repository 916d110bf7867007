/** @import { ActionKind, ActionRequest } from '../core/wire.js' */
import { Fragment, h } from 'preact';
import { useState } from 'preact/hooks';
import { api } from '../core/api.js';
import { t } from '../core/text.js';
import { Button, Form, labelled, Select, TextInput } from '../ui/controls.js';
import { Dialog } from '../ui/dialog.js';
import { toast } from '../ui/notices.js';

const MAX_REASON = 300;

/** @type {Record<ActionKind, string>} */
const ACTION_TEXTS = {
  mute: 'mod.mute',
  unmute: 'mod.unmute',
  ban: 'mod.ban',
  unban: 'mod.unban',
  rename: 'mod.rename',
  close: 'mod.close',
  delist: 'mod.delist',
  void: 'mod.void',
  resolve: 'mod.resolve',
  dismiss: 'mod.dismiss',
  undo: 'mod.undo',
  grant: 'mod.grant',
  revoke: 'mod.revoke',
  'reset-password': 'mod.resetPassword',
  export: 'mod.export',
  delete: 'mod.delete',
};

/** These lift or settle something, and are done at one tap. */
const AT_ONCE = ['unmute', 'unban', 'resolve', 'dismiss', 'undo'];

/** @param {{action: ActionKind, room?: string, tournament?: string, group?: string}} request */
export function actionText({ action, room, tournament, group }) {
  if (action === 'void' && !room) return t('mod.voidAll');
  return t(action === 'rename' && (tournament || group) ? 'mod.retitle' : ACTION_TEXTS[action]);
}

/** @param {{request: ActionRequest, name?: string, onDone: () => void}} props name is whom it is done to */
export function ActButton({ request, name, onDone }) {
  const [open, setOpen] = useState(false);
  const act = async (/** @type {Partial<ActionRequest>} */ choices) => {
    await api('api/mod/actions', { ...request, ...choices });
    setOpen(false);
    toast(t('mod.done'));
    onDone();
  };
  const onClick = () => (AT_ONCE.includes(request.action) ? act({}) : setOpen(true));
  return h(
    Fragment,
    null,
    h(Button, { onClick }, actionText(request)),
    open && h(ActDialog, { request, name, act, onClose: () => setOpen(false) }),
  );
}

/** @param {{request: ActionRequest, name?: string, act: (choices: Partial<ActionRequest>) => unknown, onClose: () => void}} props */
function ActDialog({ request, name, act, onClose }) {
  const renaming = request.action === 'rename';
  const timed = Boolean(request.player) && request.action !== 'void';
  const [hours, setHours] = useState(timed && !renaming ? '24' : '0');
  const [reason, setReason] = useState('');
  const [newName, setNewName] = useState('');
  const spans = [
    ['1', t('app.hours', { count: 1 })],
    ['24', t('mod.day')],
    ['168', t('mod.week')],
    ['720', t('mod.month')],
    ['0', t('mod.forGood')],
  ];
  const title = actionText(request);
  return h(
    Dialog,
    { title, onClose },
    h(
      Form,
      { class: 'stack', onSubmit: () => act({ hours: Number(hours), reason, name: newName }) },
      name && h('p', null, h('bdi', null, name)),
      renaming && labelled(t('mod.newName'), h(TextInput, { name: 'name', value: newName, onText: setNewName })),
      timed && labelled(t('mod.howLong'), h(Select, { value: hours, choices: spans, onChoose: setHours })),
      labelled(
        t(timed ? 'mod.reasonSeen' : 'mod.reason'),
        h(TextInput, { name: 'reason', value: reason, onText: setReason, maxLength: MAX_REASON, required: timed }),
      ),
      request.action === 'ban' && h('p', { class: 'muted' }, t('mod.banMeans')),
      h('button', { type: 'submit', class: 'button danger' }, title),
    ),
  );
}

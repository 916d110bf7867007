// The top of a pupil's home page: who they are, and what is due.
/** @import { Polled } from '../core/api.js' */
/** @import { Assignment, Homework as Work } from '../core/wire.js' */
import { h } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { AccountForm, PasswordField } from '../account/forms.js';
import { RecoveryCode } from '../account/recovery.js';
import { SignOutButton } from '../account/sign-out.js';
import { api, openRoom, usePolled } from '../core/api.js';
import { account, signIn } from '../core/profile.js';
import { navigate } from '../core/router.js';
import { t } from '../core/text.js';
import { facts } from '../core/words.js';
import { chosenTheme } from '../learn/course.js';
import { Button } from '../ui/controls.js';
import { Dialog } from '../ui/dialog.js';
import { dueText, isOverdue, taskText } from './parts.js';

const POLL_MS = 10_000;

/** The smallest board on which a win counts. */
const SIDE = 4;

export function Homework() {
  /** @type {Polled<Work>} */
  const { data, failed } = usePolled('api/me/class', POLL_MS);
  const [takingOver, setTakingOver] = useState(false);
  // The account has been taken over, and the answer was lost or the page reloaded.
  useEffect(() => void (failed?.code === 'not_found' && !takingOver && leaveClass()), [failed, takingOver]);
  const tasks = (data?.assignments ?? []).map((task, i) => ({ task, done: data?.done[i] ?? 0 }));
  const open = tasks.filter(({ task, done }) => done !== task.count);
  const finished = tasks.filter(({ task, done }) => done === task.count && !isOverdue(task));
  return h(
    'section',
    { class: 'card homework' },
    h(
      'div',
      { class: 'account-title' },
      h('h1', null, t('group.hello', { handle: account.value?.handle ?? '' })),
      h(
        'div',
        { class: 'actions' },
        data && h('a', { class: 'button', href: `g/${data.class.code}` }, h('bdi', null, data.class.name)),
        h(SignOutButton, { stay: true }),
      ),
    ),
    data && open.length === 0 && h('p', { class: 'muted' }, t('group.nothingDue')),
    h('ul', { class: 'members' }, [...open, ...finished].map(taskLine)),
    data?.released && h(Button, { onClick: () => setTakingOver(true) }, t('group.takeOver')),
    takingOver && h(TakeoverDialog, { onClose: () => setTakingOver(false) }),
  );
}

function leaveClass() {
  if (account.value) signIn({ ...account.value, class: undefined }, { shared: account.value.shared });
}

/** @param {Assignment} task */
function begin({ kind, subject }) {
  if (kind === 'level') return openRoom({ cols: SIDE, rows: SIDE, seats: ['open', subject] });
  if (kind === 'puzzles') chosenTheme.set(subject);
  return navigate(kind === 'lesson' ? `learn/${subject}` : 'puzzles');
}

/**
 * @param {{task: Assignment, done: number}} line
 * @param {number} place
 */
function taskLine({ task, done }, place) {
  const { id, count = 1, due } = task;
  const note = facts(
    dueText(due),
    isOverdue(task) && t('group.late'),
    count > 1 && t('group.doneBy', { done, all: count }),
  );
  return h(
    'li',
    { key: id },
    h('span', { class: 'who' }, h('b', null, taskText(task)), h('small', null, note)),
    done === count
      ? h('b', { class: 'task-done' }, t('group.done'))
      : h(Button, { kind: place === 0 ? 'primary' : '', onClick: () => begin(task) }, t('group.begin')),
  );
}

/** @param {{onClose: () => void}} props */
function TakeoverDialog({ onClose }) {
  const [recovery, setRecovery] = useState('');
  const pupil = account.value;
  if (!pupil) return null;
  const onSubmit = async (/** @type {Record<string, string>} */ { newPassword }) =>
    setRecovery(
      /** @type {{recovery: string}} */ (await api('api/me/class/leave', { password: newPassword })).recovery,
    );
  return h(
    Dialog,
    { title: t('group.takeOver'), onClose: recovery ? leaveClass : onClose },
    recovery
      ? h(RecoveryCode, { handle: pupil.handle, code: recovery, onDone: leaveClass })
      : h(
          AccountForm,
          { action: t('signin.savePassword'), onSubmit },
          h('p', null, t('group.takeOverText')),
          h(PasswordField, { label: t('signin.newPassword'), isNew: true }),
        ),
  );
}

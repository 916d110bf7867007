// Who is in a group, and what its leaders can do about that.
/** @import { Polled } from '../core/api.js' */
/** @import { Member, MemberList } from '../core/wire.js' */
/** @import { GroupProps } from './page.js' */
import { h } from 'preact';
import { useState } from 'preact/hooks';
import { AccountForm, HandleField } from '../account/forms.js';
import { api, usePolled } from '../core/api.js';
import { account } from '../core/profile.js';
import { t } from '../core/text.js';
import { facts } from '../core/words.js';
import { ChallengeButton } from '../ui/challenge-button.js';
import { Button, TextInput } from '../ui/controls.js';
import { Dialog } from '../ui/dialog.js';
import { IconButton } from '../ui/icons.js';
import { OnlineMark, roleText, Section } from './parts.js';

const FIRST_LINES = 30;
const SEARCH_POLL_MS = 10_000;

/** @param {GroupProps} props */
export function Members({ group, reload }) {
  const [find, setFind] = useState('');
  const [most, setMost] = useState(FIRST_LINES);
  const [inviting, setInviting] = useState(false);
  // A teacher has the pupils in the grid.
  const teaching = group.kind === 'class' && group.role === 'leader';
  const members = group.members.filter(({ role }) => !teaching || role !== 'member');
  const search = {
    type: 'text',
    value: find,
    onText: setFind,
    'aria-label': t('group.find'),
    placeholder: t('group.find'),
  };
  return h(
    Section,
    {
      title: teaching ? t('group.teachers') : t('group.members'),
      beside: teaching && h(Button, { onClick: () => setInviting(true) }, t('group.addTeacher')),
    },
    members.length > FIRST_LINES && h(TextInput, search),
    find.trim()
      ? h(Found, { key: find, group, reload, find })
      : [
          h(Lines, { group, reload, members: members.slice(0, most) }),
          members.length > most && h(Button, { onClick: () => setMost(Infinity) }, t('group.more')),
        ],
    inviting && h(TeacherDialog, { group, reload, onClose: () => setInviting(false) }),
  );
}

/** @param {GroupProps & {find: string}} props */
function Found({ group, reload, find }) {
  const route = `api/groups/${group.code}/members?${new URLSearchParams({ find })}`;
  /** @type {Polled<MemberList>} */
  const { data } = usePolled(route, SEARCH_POLL_MS, group);
  return h(Lines, { group, reload, members: data?.members.slice(0, FIRST_LINES) ?? [] });
}

/** @param {GroupProps & {members: Member[]}} props */
function Lines({ group, reload, members }) {
  const [chosen, setChosen] = useState(/** @type {Member | null} */ (null));
  const line = (/** @type {Member} */ member) => {
    const { player, handle, role, program, online } = member;
    // In a class only pupils play each other.
    const playable = group.kind === 'club' ? online : role === 'member' && group.role === 'member' && online;
    const approve = () => api(`api/groups/${group.code}/members/${player}`, { role: 'member' }, 'PATCH').then(reload);
    const note = facts(roleText({ kind: group.kind, role }), program && t('group.program'));
    return h(
      'li',
      { key: player },
      h(
        'span',
        { class: 'who' },
        h(
          'span',
          { class: 'name' },
          h(OnlineMark, { member }),
          group.kind === 'club' ? h('a', { href: `players/${handle}` }, handle) : handle,
        ),
        note && h('small', null, note),
      ),
      role === 'applicant' && h(Button, { onClick: approve }, t('group.approve')),
      playable && h(ChallengeButton, { handle, program, kind: 'icon' }),
      group.role === 'leader' &&
        player !== account.value?.player &&
        h(IconButton, { icon: 'pencil', label: t('group.manage', { name: handle }), onClick: () => setChosen(member) }),
    );
  };
  return [
    h('ul', { class: 'members' }, members.map(line)),
    chosen && h(MemberDialog, { group, reload, member: chosen, onClose: () => setChosen(null) }),
  ];
}

/** @param {GroupProps & {member: Member, onClose: () => void}} props */
function MemberDialog({ group, reload, member: { player, handle, role }, onClose }) {
  const route = `api/groups/${group.code}/members/${player}`;
  const done = () => {
    onClose();
    reload();
  };
  const make = (/** @type {string} */ next, /** @type {string} */ text) =>
    h(Button, { onClick: () => api(route, { role: next }, 'PATCH').then(done) }, text);
  const remove = () => api(route, undefined, 'DELETE').then(done);
  return h(
    Dialog,
    { title: handle, onClose },
    h(
      'div',
      { class: 'actions' },
      group.kind === 'club' && role === 'member' && make('leader', t('group.makeLeader')),
      group.kind === 'club' &&
        role !== 'member' &&
        make('member', role === 'removed' ? t('group.allowBack') : t('group.makeMember')),
      role !== 'removed' && h(Button, { kind: 'danger', onClick: remove }, t('group.remove')),
    ),
  );
}

/** @param {GroupProps & {onClose: () => void}} props */
function TeacherDialog({ group, reload, onClose }) {
  const onSubmit = async (/** @type {Record<string, string>} */ { username }) => {
    await api(`api/groups/${group.code}/members/${encodeURIComponent(username)}`, { role: 'leader' }, 'PATCH');
    onClose();
    reload();
  };
  return h(
    Dialog,
    { title: t('group.addTeacher'), onClose },
    h(
      AccountForm,
      { action: t('group.addTeacher'), onSubmit },
      h(HandleField, { autocomplete: 'off', hint: t('group.teacherHint') }),
    ),
  );
}

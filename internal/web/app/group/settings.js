// Changing a group, leaving it and deleting it.
/** @import { GroupProps } from './page.js' */
import { h } from 'preact';
import { useState } from 'preact/hooks';
import { AccountForm, Field } from '../account/forms.js';
import { api } from '../core/api.js';
import { navigate } from '../core/router.js';
import { t } from '../core/text.js';
import { ConcernButton } from '../ui/concern-button.js';
import { Button, Switch } from '../ui/controls.js';
import { Confirm, Dialog } from '../ui/dialog.js';
import { complain } from '../ui/notices.js';
import { dayOf, endOf, startOf } from './parts.js';

/** The zero time, which takes a bound off the season. */
const NO_BOUND = '0001-01-01T00:00:00Z';

/** @param {GroupProps} props */
export function GroupOptions({ group, reload }) {
  const [open, setOpen] = useState('');
  const { code, name, kind, role } = group;
  const onClose = () => setOpen('');
  const leave = () => api(`api/groups/${code}/leave`, {}).then(() => navigate('g'), complain);
  const mayLeave = role && role !== 'removed' && !(kind === 'class' && role === 'member');
  return h(
    'div',
    { class: 'actions' },
    role === 'leader' && h(Button, { onClick: () => setOpen('settings') }, t('app.settings')),
    mayLeave && h(Button, { kind: 'quiet', onClick: () => setOpen('leave') }, t('group.leave')),
    role !== 'leader' && h(ConcernButton, { others: [{ name }], scene: { group: code }, icon: true }),
    open === 'settings' && h(SettingsDialog, { group, reload, onClose, onDelete: () => setOpen('delete') }),
    open === 'delete' && h(DeletionDialog, { group, reload, onClose }),
    open === 'leave' &&
      h(Confirm, { title: name, text: t('group.leaveText'), action: t('group.leave'), onConfirm: leave, onClose }),
  );
}

/** @param {GroupProps & {onClose: () => void, onDelete: () => void}} props */
function SettingsDialog({ group, reload, onClose, onDelete }) {
  const [approval, setApproval] = useState(Boolean(group.approval));
  const onSubmit = async (/** @type {Record<string, string>} */ { title, from, until }) => {
    const season = { seasonFrom: from ? startOf(from) : NO_BOUND, seasonUntil: until ? endOf(until) : NO_BOUND };
    await api(`api/groups/${group.code}`, { name: title, approval, ...season }, 'PATCH');
    onClose();
    reload();
  };
  /** @type {(label: string, name: string, moment?: string) => import('preact').ComponentChildren} */
  const date = (label, name, moment) =>
    h(Field, { label, name, type: 'date', required: false, defaultValue: moment ? dayOf(Date.parse(moment)) : '' });
  return h(
    Dialog,
    { title: t('app.settings'), onClose },
    h(
      AccountForm,
      { action: t('group.save'), onSubmit },
      h(Field, { label: t('event.name'), name: 'title', maxLength: 60, defaultValue: group.name, dir: 'auto' }),
      group.kind === 'club' && h(Switch, { label: t('group.approval'), checked: approval, onToggle: setApproval }),
      h(
        'div',
        { class: 'pairs' },
        date(t('group.seasonFrom'), 'from', group.seasonFrom),
        date(t('group.seasonUntil'), 'until', group.seasonUntil),
      ),
    ),
    h(Button, { kind: 'quiet', onClick: onDelete }, t('group.delete')),
  );
}

/**
 * Asks for the group's name, since nothing brings it back.
 * @param {GroupProps & {onClose: () => void}} props
 */
function DeletionDialog({ group: { code, name, kind }, onClose }) {
  const onSubmit = async (/** @type {Record<string, string>} */ { title }) => {
    if (title.trim().toLowerCase() !== name.toLowerCase()) throw new Error(t('group.typeName', { name }));
    await api(`api/groups/${code}`, undefined, 'DELETE');
    navigate('g', { replace: true });
  };
  return h(
    Dialog,
    { title: t('group.delete'), onClose },
    h(
      AccountForm,
      { action: t('signin.deleteForGood'), kind: 'danger', onSubmit },
      h('p', null, kind === 'class' ? t('group.deleteClassText') : t('group.deleteClubText')),
      h(Field, { label: t('group.typeName', { name }), name: 'title', dir: 'auto' }),
    ),
  );
}

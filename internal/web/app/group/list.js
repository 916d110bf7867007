/** @import { Group, GroupList } from '../core/wire.js' */
import { h } from 'preact';
import { useState } from 'preact/hooks';
import { Pending, useAnswer } from '../account/fetching.js';
import { AccountForm, Field } from '../account/forms.js';
import { api } from '../core/api.js';
import { account } from '../core/profile.js';
import { navigate } from '../core/router.js';
import { useStore } from '../core/store.js';
import { t } from '../core/text.js';
import { Segments, Switch } from '../ui/controls.js';
import { Notice, Page } from '../ui/page.js';
import { kindText, Section } from './parts.js';

export function GroupsPage() {
  const signedIn = useStore(account);
  const title = t('app.groups');
  if (!signedIn) return h(Notice, { title, text: t('group.pitch') }, h(WaysIn, { next: 'g' }));
  return h(
    Page,
    { title, layout: 'account medium groups' },
    h('h1', null, title),
    h('p', { class: 'intro' }, t('group.pitch')),
    h(OwnGroups, null),
    !signedIn.class && h(Section, { title: t('group.new') }, h(NewGroupForm, null)),
  );
}

/**
 * Leads a guest to an account, and then back to a page.
 * @param {{next: string}} props
 */
export function WaysIn({ next }) {
  return h(
    'div',
    { class: 'actions' },
    h('a', { class: 'button primary', href: `signup?next=${next}` }, t('group.signUp')),
    h('a', { class: 'button', href: `signin?next=${next}` }, t('app.signIn')),
  );
}

function OwnGroups() {
  /** @type {{data?: GroupList, error?: unknown}} */
  const { data, error } = useAnswer('api/groups');
  if (!data) return h(Pending, { error });
  const lines = data.groups.map((group) =>
    h(
      'li',
      { key: group.code },
      h(
        'a',
        { href: `g/${group.code}` },
        h('span', { class: 'who' }, h('bdi', { class: 'name' }, group.name), h('small', null, kindText(group))),
      ),
    ),
  );
  return lines.length > 0 ? h(Section, { title: t('event.mine') }, h('ul', { class: 'tournament-list' }, lines)) : null;
}

function NewGroupForm() {
  const [kind, setKind] = useState('class');
  const [approval, setApproval] = useState(false);
  const onSubmit = async (/** @type {Record<string, string>} */ { title }) => {
    /** @type {Group} */
    const made = await api('api/groups', { name: title, kind, approval });
    navigate(`g/${made.code}`);
  };
  const choices = [
    ['class', t('group.class')],
    ['club', t('group.club')],
  ];
  return h(
    AccountForm,
    { action: t('group.create'), onSubmit },
    h(Segments, { label: t('event.for'), value: kind, choices, onChoose: setKind }),
    h('p', { class: 'muted' }, kind === 'class' ? t('group.classHint') : t('group.clubHint')),
    h(Field, { label: t('event.name'), name: 'title', maxLength: 60, autocapitalize: 'sentences', dir: 'auto' }),
    kind === 'club' && h(Switch, { label: t('group.approval'), checked: approval, onToggle: setApproval }),
  );
}

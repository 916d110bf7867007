// A group's page, for its leaders, its members and whoever has a club's link.
/** @import { Polled } from '../core/api.js' */
/** @import { Group, Pupil } from '../core/wire.js' */
import { h } from 'preact';
import { useState } from 'preact/hooks';
import { api, usePolled } from '../core/api.js';
import { account } from '../core/profile.js';
import { parseCode } from '../core/router.js';
import { useStore } from '../core/store.js';
import { t } from '../core/text.js';
import { facts } from '../core/words.js';
import { Invite } from '../room/invite.js';
import { Button } from '../ui/controls.js';
import { errorText } from '../ui/notices.js';
import { NotifyOffer } from '../ui/notify-offer.js';
import { Notice, Page } from '../ui/page.js';
import { CardSheet } from './cards.js';
import { Classroom } from './classroom.js';
import { Events, Season } from './events.js';
import { WaysIn } from './list.js';
import { Members } from './members.js';
import { kindText, Section } from './parts.js';
import { GroupOptions } from './settings.js';
import 'texts:review,replay';

const POLL_MS = 5000;

/** @typedef {{group: Group, reload: () => void}} GroupProps */

/** @param {{code: string}} props */
export function GroupPage({ code }) {
  // What one person was shown must not stay for the next.
  return h(Loaded, { key: useStore(account)?.token, code: parseCode(code) || encodeURIComponent(code) });
}

/** @param {{code: string}} props */
function Loaded({ code }) {
  const [changes, setChanges] = useState(0);
  const [cards, setCards] = useState(/** @type {Pupil[] | null} */ (null));
  /** @type {Polled<Group>} */
  const { data: group, failed } = usePolled(`api/groups/${code}`, POLL_MS, changes);
  if (failed && (!group || failed.code === 'not_found')) {
    const signIn = h('a', { class: 'button primary', href: `signin?next=g/${code}` }, t('app.signIn'));
    return h(Notice, { title: t('group.missing'), text: errorText(failed) }, !account.value && signIn);
  }
  if (!group) return h(Page, { layout: 'notice' });
  if (cards) return h(CardSheet, { title: group.name, pupils: cards, onDone: () => setCards(null) });

  const props = { group, reload: () => setChanges((n) => n + 1) };
  const inside = group.role === 'leader' || group.role === 'member';
  const shown = group.members.length > 0;
  const about = facts(kindText(group), shown && t('group.size', { count: group.size }));
  const invite = h(Invite, { code: group.code, page: `g/${group.code}`, label: t('group.code') });
  return h(
    Page,
    { title: group.name, layout: 'account groups' },
    h(
      'div',
      { class: 'account-title' },
      h('div', null, h('h1', null, h('bdi', null, group.name)), h('p', { class: 'terms' }, about)),
      h(GroupOptions, props),
    ),
    failed && h('p', { class: 'advice', role: 'alert' }, errorText(failed)),
    !inside && h(Door, props),
    group.kind === 'class' && group.role === 'leader' && h(Classroom, { ...props, onCards: setCards }),
    shown &&
      h(
        'div',
        { class: 'leaders' },
        h('div', { class: 'stack' }, h(Events, props), h(Season, props)),
        h(
          'div',
          { class: 'stack' },
          h(Members, props),
          group.kind === 'class' && group.role === 'member' && h(NotifyOffer, { kind: 'assignment' }),
          group.kind === 'club' && inside && h(Section, { title: t('event.invite') }, invite),
        ),
      ),
  );
}

/**
 * The way in, for someone who is not in the group.
 * @param {GroupProps} props
 */
function Door({ group: { code, role, approval }, reload }) {
  const say = (/** @type {string} */ text) => h('p', { role: 'status' }, text);
  const join = (/** @type {string} */ text) =>
    h(
      'div',
      { class: 'actions' },
      h(Button, { kind: 'primary', onClick: () => api(`api/groups/${code}/join`, {}).then(reload) }, text),
    );
  const content = () => {
    if (!account.value) return [say(t('group.accountNeeded')), h(WaysIn, { next: `g/${code}` })];
    if (role === 'applicant') return say(t('group.asked'));
    if (role === 'removed') return say(t('group.youWereRemoved'));
    if (role === 'invited') return [say(t('group.youAreInvited')), join(t('event.join'))];
    return join(approval ? t('group.ask') : t('event.join'));
  };
  return h('section', { class: 'card' }, content());
}

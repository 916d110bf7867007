/** @import { ComponentChildren } from 'preact' */
/** @import { Polled } from '../core/api.js' */
/** @import { Challenge, ChallengePreferences } from '../core/wire.js' */
import { h } from 'preact';
import { useState } from 'preact/hooks';
import { api, usePolled } from '../core/api.js';
import { account } from '../core/profile.js';
import { useStore } from '../core/store.js';
import { rich, t } from '../core/text.js';
import { Button, labelled, Select } from '../ui/controls.js';
import { complain, errorText, toast } from '../ui/notices.js';
import { NotifyOffer } from '../ui/notify-offer.js';
import { Notice, Page } from '../ui/page.js';
import { PlayerName } from '../ui/player-name.js';
import { ChallengeCard } from './card.js';
import { block, blockings, challenges } from './challenges.js';

const CHOICES_ROUTE = 'api/me/challenges/choices';
const CHOICES_POLL_MS = 30_000;

export function ChallengesPage() {
  const lists = useStore(challenges);
  const title = t('app.challenges');
  if (!useStore(account)) {
    const signIn = h('a', { class: 'button primary', href: 'signin' }, t('app.signIn'));
    return h(Notice, { title, text: t('challenge.signInFirst') }, signIn);
  }
  /** @type {(heading: string, list?: Challenge[]) => ComponentChildren} */
  const section = (heading, list = []) =>
    list.length > 0 &&
    h(
      'section',
      { class: 'stack tight' },
      h('h2', null, heading),
      h(
        'ul',
        { class: 'stack tight' },
        list.map((challenge) => h(ChallengeCard, { key: challenge.id, challenge })),
      ),
    );
  const none = lists && lists.in.length + lists.out.length === 0;
  return h(
    Page,
    { title, layout: 'challenges stack' },
    h('h1', null, title),
    !lists && h('p', { class: 'muted' }, t('home.looking')),
    none &&
      h('p', { class: 'muted' }, rich('challenge.none', { link: (words) => h('a', { href: 'leaderboard' }, words) })),
    section(t('challenge.toYou'), lists?.in),
    section(t('challenge.fromYou'), lists?.out),
    section(
      t('challenge.answered'),
      lists?.ended.filter(({ outgoing, status }) => outgoing && status !== 'withdrawn'),
    ),
    h(NotifyOffer, { kind: 'challenge' }),
    h(ChoicesCard, null),
  );
}

export function ChoicesCard() {
  const [saves, setSaves] = useState(0);
  /** @type {Polled<ChallengePreferences>} */
  const { data, failed } = usePolled(CHOICES_ROUTE, CHOICES_POLL_MS, saves + useStore(blockings));
  const onChoose = (/** @type {string} */ from) =>
    api(CHOICES_ROUTE, { from, offer: data?.offer }, 'PUT')
      .then(() => toast(t('challenge.saved')), complain)
      .then(() => setSaves((count) => count + 1));
  const choices = [
    ['anyone', t('challenge.anyone')],
    ['people', t('challenge.people')],
    ['opponents', t('challenge.opponents')],
    ['nobody', t('app.nobody')],
  ];
  const blocked = (data?.blocked ?? []).map((name) =>
    h(
      'li',
      { key: name },
      h('span', { class: 'who' }, h(PlayerName, { name, handle: name })),
      h(
        Button,
        { 'aria-label': t('challenge.unblockWho', { name }), onClick: () => block(name, false) },
        t('challenge.unblock'),
      ),
    ),
  );
  return h(
    'section',
    { class: 'card' },
    h('h2', null, t('challenge.choices')),
    failed && h('p', { class: 'advice' }, errorText(failed)),
    data && labelled(t('challenge.whoMay'), h(Select, { value: data.from, choices, onChoose })),
    blocked.length > 0 && [h('h3', null, t('challenge.blocked')), h('ul', { class: 'rivals' }, blocked)],
  );
}

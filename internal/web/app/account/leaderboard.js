/** @import { Leader, Leaderboard } from '../core/wire.js' */
import { h } from 'preact';
import { useState } from 'preact/hooks';
import { account } from '../core/profile.js';
import { locale, t } from '../core/text.js';
import { ChallengeButton } from '../ui/challenge-button.js';
import { Segments } from '../ui/controls.js';
import { Page } from '../ui/page.js';
import { Pending, useAnswer } from './fetching.js';
import { ratingKinds } from './rating-graph.js';
import 'texts:accounts,profile';
import './account.css';

export function LeaderboardPage() {
  const [kind, onChoose] = useState('live');
  /** @type {{data?: Leaderboard, error?: unknown}} */
  const { data, error } = useAnswer(`api/leaderboard?kind=${kind}`);
  const title = t('profile.leaderboard');
  return h(
    Page,
    { title, layout: 'account' },
    h('h1', null, title),
    h('p', { class: 'intro' }, t('profile.whoIsRanked')),
    h(Segments, { label: t('profile.rating'), value: kind, choices: ratingKinds(), onChoose }),
    data
      ? h(
          'div',
          { class: 'leaders' },
          h(Leaders, { title: t('profile.players'), leaders: data.players, none: t('profile.noPlayers') }),
          h(Leaders, {
            title: t('profile.programs'),
            leaders: data.programs,
            none: t('profile.noPrograms'),
            program: true,
          }),
        )
      : h(Pending, { error }),
  );
}

/** @param {{title: string, leaders: Leader[], none: string, program?: boolean}} props */
function Leaders({ title, leaders, none, program }) {
  const columns = [t('profile.rank'), t('profile.handle'), t('profile.games'), t('profile.rating')];
  const rows = leaders.map(({ rank, player, handle, rating }) =>
    h(
      'tr',
      { key: player, 'aria-current': player === account.value?.player || undefined },
      h('td', null, rank),
      h('th', { scope: 'row' }, h('a', { href: `players/${handle}` }, handle)),
      h('td', null, rating.games.toLocaleString(locale)),
      h('td', null, h('b', null, rating.value)),
      h('td', null, h(ChallengeButton, { handle, program, kind: 'icon' })),
    ),
  );
  const head = [...columns, h('span', { class: 'unseen' }, t('app.challenge'))].map((text) =>
    h('th', { scope: 'col' }, text),
  );
  return h(
    'section',
    { class: 'card' },
    h('h2', null, title),
    leaders.length > 0
      ? h('table', { class: 'figures ranked' }, h('thead', null, h('tr', null, head)), h('tbody', null, rows))
      : h('p', { class: 'pending' }, none),
  );
}

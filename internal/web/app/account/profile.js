/** @import { ComponentChildren } from 'preact' */
/** @import { Profile, Totals } from '../core/wire.js' */
import { h } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { Refusal } from '../core/api.js';
import { account, signIn } from '../core/profile.js';
import { navigate } from '../core/router.js';
import { useStore } from '../core/store.js';
import { locale, t } from '../core/text.js';
import { facts, ratingText } from '../core/words.js';
import { ChallengeButton } from '../ui/challenge-button.js';
import { ConcernButton } from '../ui/concern-button.js';
import { Segments } from '../ui/controls.js';
import { errorText } from '../ui/notices.js';
import { Notice, Page } from '../ui/page.js';
import { Pending, useAnswer } from './fetching.js';
import { Games, rivalKey, rivalName, useFilter } from './games.js';
import { RatingGraph, ratingKinds } from './rating-graph.js';
import { SignOutButton } from './sign-out.js';
import 'texts:accounts,profile,signin';
import './account.css';

const FIRST_RATING = 1500;

/** @param {{handle: string}} props */
export function ProfilePage({ handle }) {
  const signedIn = useStore(account);
  // Signing out must be within reach even while the profile cannot be shown.
  const own = handle.toLowerCase() === signedIn?.handle.toLowerCase();
  /** @type {{data?: Profile, error?: unknown}} */
  const { data: profile, error } = useAnswer(own ? 'api/me' : `api/players/${encodeURIComponent(handle)}`);
  const [query, onFilter] = useFilter();
  useEffect(() => {
    if (!profile || profile.player !== signedIn?.player || profile.handle === signedIn.handle) return;
    // The operator has renamed the account since this browser signed in.
    signIn({ ...signedIn, handle: profile.handle });
    navigate(`players/${profile.handle}`, { replace: true });
  }, [profile]);
  if (error instanceof Refusal && ['not_found', 'no_database'].includes(error.code)) {
    return h(Notice, { title: t('profile.notFound'), text: errorText(error) }, own && h(SignOutButton, null));
  }
  const title = profile?.handle ?? handle;
  const showGamesAgainst = (/** @type {string} */ opponent) => {
    onFilter('opponent', opponent);
    document.getElementById('games')?.scrollIntoView({ block: 'nearest' });
  };
  return h(
    Page,
    { title, layout: 'account' },
    h(
      'div',
      { class: 'account-title' },
      h('div', null, h('h1', null, title), profile && h('p', { class: 'muted' }, about(profile))),
      profile &&
        !own &&
        h(
          'div',
          { class: 'actions' },
          !profile.closed && h(ChallengeButton, { handle: profile.handle, program: profile.program }),
          h(ConcernButton, { others: [{ player: profile.player, name: profile.handle }] }),
        ),
      own &&
        h(
          'div',
          { class: 'actions' },
          !profile?.program && h('a', { class: 'button', href: 'mistakes' }, t('profile.myMistakes')),
          h('a', { class: 'button', href: 'account' }, t('signin.accountTitle')),
          h(SignOutButton, null),
        ),
    ),
    profile
      ? h(
          'div',
          { class: 'profile' },
          h(RatingCard, { profile }),
          h(Results, { profile, onRival: showGamesAgainst }),
          h(Games, { profile, query, onFilter }),
        )
      : h(Pending, { error }),
  );
}

/** @param {Profile} profile */
function about({ program, closed, createdAt }) {
  const date = new Date(createdAt).toLocaleDateString(locale, { dateStyle: 'long' });
  return facts(closed && t('profile.closed'), program && t('profile.program'), t('profile.joined', { date }));
}

/** @param {{profile: Profile}} props */
function RatingCard({ profile: { ratings, histories, program, createdAt } }) {
  const played = ratingKinds().find(([one]) => ratings[one].games > 0)?.[0];
  const [kind, setKind] = useState(program ? 'bots' : (played ?? 'live'));
  const { value, deviation, games, provisional } = ratings[kind];
  const history = histories[kind];
  const onChoose = (/** @type {string} */ chosen) => setKind(/** @type {typeof kind} */ (chosen));
  const points = history.length >= games ? [{ at: createdAt, value: FIRST_RATING }, ...history] : history;
  return h(
    'section',
    { class: 'card' },
    h('h2', null, t('profile.rating')),
    !program && h(Segments, { label: t('profile.kind'), value: kind, choices: ratingKinds(), onChoose }),
    h(
      'p',
      { class: 'rating-figure' },
      h('strong', null, ratingText({ rating: value, provisional })),
      h('small', null, facts(t('profile.ratedGames', { count: games }), t('profile.deviation', { deviation }))),
    ),
    points.length > 1 && h(RatingGraph, { points }),
    provisional && h('small', null, t(games > 0 ? 'profile.provisional' : 'profile.unrated')),
  );
}

/** @param {{profile: Profile, onRival: (opponent: string) => void}} props */
function Results({ profile: { rated, casual, headToHead, rivals }, onRival }) {
  const viewer = account.value?.handle ?? '';
  /** @type {(label: ComponentChildren, totals: Totals) => ComponentChildren} */
  const row = (label, { wins, draws, losses }) =>
    h(
      'tr',
      null,
      h('th', { scope: 'row' }, label),
      [wins, draws, losses].map((count) => h('td', null, count.toLocaleString(locale))),
    );
  const against = (/** @type {string} */ key, /** @type {string} */ text) =>
    h('button', { type: 'button', class: 'rival', onClick: () => onRival(key) }, text);
  /** @type {(heading: string, rows: ComponentChildren[]) => ComponentChildren} */
  const table = (heading, rows) => {
    const columns = [heading, t('profile.wins'), t('profile.draws'), t('profile.losses')];
    const head = columns.map((text) => h('th', { scope: 'col' }, text));
    return h('table', { class: 'figures' }, h('thead', null, h('tr', null, head)), h('tbody', null, rows));
  };
  const met = headToHead && headToHead.wins + headToHead.draws + headToHead.losses > 0;
  const others = rivals.filter(({ handle }) => handle !== viewer);
  return h(
    'section',
    { class: 'card' },
    h('h2', null, t('profile.results')),
    table(t('profile.allGames'), [
      row(t('profile.rated'), rated),
      casual && row(t('profile.casual'), casual),
      met && row(against(viewer, t('profile.againstYou')), headToHead),
    ]),
    others.length > 0 &&
      table(
        t('profile.lately'),
        others.map((rival) => row(against(rivalKey(rival), rivalName(rivalKey(rival))), rival)),
      ),
  );
}

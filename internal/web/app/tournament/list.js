/** @import { Polled } from '../core/api.js' */
/** @import { TournamentList, TournamentSummary } from '../core/wire.js' */
import { h } from 'preact';
import { usePolled } from '../core/api.js';
import { t } from '../core/text.js';
import { dateText, facts } from '../core/words.js';
import { errorText } from '../ui/notices.js';
import { Page } from '../ui/page.js';
import { aboutText, stageText } from './words.js';

const POLL_MS = 10_000;

export function TournamentsPage() {
  /** @type {Polled<TournamentList>} */
  const { data, failed } = usePolled('api/tournaments', POLL_MS);
  return h(
    Page,
    { title: t('app.tournaments'), layout: 'stack tournaments' },
    h(
      'div',
      { class: 'tournament-head' },
      h('div', null, h('h1', null, t('app.tournaments')), h('p', { class: 'terms' }, t('event.pitch'))),
      h('a', { class: 'button primary', href: 't/new' }, t('event.new')),
    ),
    failed && h('p', { class: 'advice', role: 'alert' }, errorText(failed)),
    data && data.mine.length > 0 && h(Listing, { title: t('event.mine'), tournaments: data.mine }),
    data && h(Listing, { title: t('event.listed'), tournaments: data.tournaments }),
  );
}

/** @param {TournamentSummary} one */
export function tournamentLine(one) {
  return h(
    'li',
    { key: one.code },
    h(
      'a',
      { href: `t/${one.code}` },
      h('span', { class: 'who' }, h('bdi', { class: 'name' }, one.name), h('small', null, aboutText(one))),
      h(
        'span',
        { class: 'progress-note' },
        one.winner ? t('event.wonBy', { name: one.winner }) : stageText(one),
        h('small', null, facts(one.endedAt && dateText(one.endedAt), t('event.players', { count: one.entrants }))),
      ),
    ),
  );
}

/** @param {{title: string, tournaments: TournamentSummary[]}} props */
function Listing({ title, tournaments }) {
  const lines = tournaments.map(tournamentLine);
  return h(
    'section',
    { class: 'card' },
    h('h2', null, title),
    lines.length > 0 ? h('ul', { class: 'tournament-list' }, lines) : h('p', { class: 'muted' }, t('event.noneListed')),
  );
}

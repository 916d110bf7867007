// A group's tournaments, and the season that adds them up.
/** @import { GroupTournaments, TournamentSummary } from '../core/wire.js' */
/** @import { GroupProps } from './page.js' */
import { h } from 'preact';
import { useState } from 'preact/hooks';
import { download } from '../account/fetching.js';
import { api } from '../core/api.js';
import { account } from '../core/profile.js';
import { locale, t } from '../core/text.js';
import { facts } from '../core/words.js';
import { tournamentLine } from '../tournament/list.js';
import { pointsText } from '../tournament/words.js';
import { Button } from '../ui/controls.js';
import { Section } from './parts.js';

/** How many lines a list has until more are asked for. */
const FIRST_LINES = 10;

/** @param {GroupProps} props */
export function Events({ group: { code, kind, role, tournaments } }) {
  const [{ most, older, all }, setPast] = useState({
    most: FIRST_LINES,
    older: /** @type {TournamentSummary[]} */ ([]),
    all: false,
  });
  const known = [...new Map([...older, ...tournaments].map((one) => [one.code, one])).values()];
  const coming = known.filter(({ status }) => status !== 'finished');
  const past = known.filter(({ status }) => status === 'finished');
  coming.sort((a, b) => Date.parse(a.startsAt ?? a.createdAt) - Date.parse(b.startsAt ?? b.createdAt));
  past.sort((a, b) => Date.parse(b.createdAt) - Date.parse(a.createdAt));
  const more = async () => {
    /** @type {GroupTournaments} */
    const page = await api(`api/groups/${code}/tournaments?offset=${known.length}`);
    setPast({ most: Infinity, older: [...older, ...page.tournaments], all: page.tournaments.length === 0 });
  };
  const list = (/** @type {TournamentSummary[]} */ some) =>
    h('ul', { class: 'tournament-list' }, some.map(tournamentLine));
  return [
    h(
      Section,
      {
        title: t('group.coming'),
        beside:
          kind === 'club' &&
          role === 'leader' &&
          h('a', { class: 'button', href: `t/new?group=${code}` }, t('event.new')),
      },
      coming.length > 0 ? list(coming) : h('p', { class: 'muted' }, t('group.nothingComing')),
    ),
    past.length > 0 &&
      h(
        Section,
        { title: t('group.past') },
        list(past.slice(0, most)),
        past.length > FIRST_LINES && !all && h(Button, { onClick: more }, t('group.more')),
      ),
  ];
}

/** @param {GroupProps} props */
export function Season({ group: { code, members, season, seasonFrom, seasonUntil } }) {
  const [most, setMost] = useState(FIRST_LINES);
  if (season.length === 0 && !seasonFrom && !seasonUntil) return null;
  const names = new Map(members.map(({ player, name }) => [player, name]));
  const day = (/** @type {string} */ moment) => new Date(moment).toLocaleDateString(locale, { dateStyle: 'medium' });
  const dates = facts(
    seasonFrom && t('group.from', { date: day(seasonFrom) }),
    seasonUntil && t('group.until', { date: day(seasonUntil) }),
  );
  const own = account.value?.player;
  const rows = season
    .filter(({ player }, i) => i < most || player === own)
    .map(({ player, handle, rank, points, tournaments }) =>
      h(
        'tr',
        { key: player, 'aria-current': player === own || undefined },
        h('td', null, rank),
        h('th', { scope: 'row' }, h('bdi', null, names.get(player) ?? handle)),
        h('td', null, tournaments),
        h('td', null, h('b', null, pointsText(points))),
      ),
    );
  const headings = [t('event.rank'), t('event.player'), t('app.tournaments'), t('event.pointsHeading')];
  const save = () => download(`api/groups/${code}/season.csv`, `${code}-season.csv`);
  return h(
    Section,
    { title: t('group.season'), beside: h(Button, { kind: 'quiet', onClick: save }, t('group.csv')) },
    dates && h('p', { class: 'muted' }, dates),
    h(
      'table',
      { class: 'figures season' },
      h('thead', null, h('tr', null, ...headings.map((text) => h('th', { scope: 'col' }, text)))),
      h('tbody', null, rows),
    ),
    season.length > most && h(Button, { onClick: () => setMost(Infinity) }, t('group.more')),
  );
}

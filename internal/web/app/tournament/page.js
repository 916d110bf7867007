// A tournament's page, for its players, its organiser and anyone else who may see it.
/** @import { Live } from './feed.js' */
/** @import { Pairing, Tournament } from '../core/wire.js' */
import { h } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { keepGuest } from '../core/keepsake.js';
import { parseCode } from '../core/router.js';
import { t } from '../core/text.js';
import { facts } from '../core/words.js';
import { Invite } from '../room/invite.js';
import { ConcernButton } from '../ui/concern-button.js';
import { Switch } from '../ui/controls.js';
import { Page } from '../ui/page.js';
import { featured, roomTopics, useFeed, useFirstLook, usePlace } from './feed.js';
import { useShownNames } from './names.js';
import { OrganiserCard } from './organiser.js';
import { anyPlayed, Countdown, MiniBoard, Missing, Podium, pairingLine } from './parts.js';
import { PassForm, PlaceCard, usePassInLink } from './place.js';
import { StandingsCard } from './standings.js';
import { useWhole } from './whole.js';
import { aboutText, isLeague, stageText } from './words.js';

const MAX_BOARDS = 4;

/** @param {Tournament | undefined} tournament */
const toWatch = (tournament) => featured(tournament, MAX_BOARDS).filter((game) => game.status === 'playing');

/** @param {{code: string}} props */
export function TournamentPage({ code: given }) {
  const code = parseCode(given);
  // A pass may open a class's tournament, which did not exist for this device before.
  return h(Followed, { key: usePassInLink(code), code });
}

/** @param {{code: string}} props */
function Followed({ code }) {
  const first = useFirstLook(code);
  const {
    tournament: heard,
    rooms,
    skew,
    lost,
    failed,
  } = useFeed((live) => (code ? [`tournament:${code}`, ...roomTopics(toWatch(live.tournament))] : []));
  const brief = heard ?? (failed ? undefined : first.tournament);
  const [showAll, setShowAll] = useState(false);
  const [namesOnWall, setNamesOnWall] = useState(false);
  const place = usePlace(code) ?? first.place;
  const tournament = useShownNames(useWhole(brief, showAll), Boolean(place?.organiser));
  // A slow or a scheduled tournament can leave a guest a week without a visit.
  const lasting = brief?.status !== 'finished' && Boolean(brief?.game.days || brief?.startsAt);
  const hasPart = Boolean(place?.organiser || place?.standing);
  useEffect(() => void (lasting && hasPart && keepGuest()), [lasting, hasPart]);
  if (!tournament || !place) return h(Missing, { code, failed, lost });

  const { name, status, playing, standings, group, next } = tournament;
  const wall = `t/${code}/wall${namesOnWall ? '?names' : ''}`;
  const banner = lost && h('span', { class: 'pill reconnecting' }, t('app.reconnecting'));
  const stage = facts(
    stageText(tournament),
    status === 'playing' && playing > 0 && t('event.inPlay', { count: playing }),
  );
  return h(
    Page,
    { title: name, layout: place.organiser && status === 'waiting' ? 'tournament inviting' : 'tournament', banner },
    h(
      'div',
      { class: 'tournament-head' },
      h('div', null, h('h1', null, name), h('p', { class: 'terms' }, aboutText(tournament))),
      h('div', { class: 'progress-note' }, h('p', { role: 'status' }, stage), h(Countdown, { tournament, skew })),
    ),
    h(
      'div',
      { class: 'stack tournament-side' },
      place.organiser && h(OrganiserCard, { tournament }),
      h(PlaceCard, { tournament, place }),
    ),
    h(
      'div',
      { class: 'stack tournament-main' },
      status === 'finished' && anyPlayed(standings) && h('section', { class: 'card' }, h(Podium, { standings })),
      h(WatchCard, {
        games: toWatch(brief).map((game) => tournament.games.find(({ room }) => room === game.room) ?? game),
        rooms,
      }),
      h(StandingsCard, { tournament, place, onShowAll: () => setShowAll(true) }),
      tournament.games.length > 0 && h(GamesCard, { tournament }),
    ),
    h(
      'section',
      { class: 'card tournament-invite' },
      status !== 'finished' &&
        !tournament.class && [
          h('h2', null, t('event.invite')),
          h(Invite, { code, page: `t/${code}`, label: t('event.code') }),
        ],
      tournament.class &&
        place.organiser && [
          status !== 'finished' && h('p', { class: 'muted' }, t('event.pupilsAreLed')),
          h(Switch, { label: t('event.realNames'), checked: namesOnWall, onToggle: setNamesOnWall }),
        ],
      h('a', { class: 'button', href: wall, target: '_blank' }, t('event.openWall')),
      next && h('a', { class: 'button', href: `t/${next}` }, t('event.nextEdition')),
      group && h('a', { class: 'button', href: `g/${group}` }, t('event.toGroup')),
      !group && h(PassForm, { code }),
      !place.organiser && h(ConcernButton, { others: [{ name }], scene: { tournament: code } }),
    ),
  );
}

/** @param {{games: Pairing[], rooms: Live['rooms']}} props */
function WatchCard({ games, rooms }) {
  if (games.length === 0) return null;
  const boards = games.map((game) =>
    h('a', { key: game.room, href: `r/${game.room}` }, h(MiniBoard, { game, room: rooms[game.room] })),
  );
  return h('section', { class: 'card' }, h('h2', null, t('event.watch')), h('div', { class: 'mini-boards' }, boards));
}

/** @param {{tournament: Tournament}} props */
function GamesCard({ tournament: { format, game, round, games } }) {
  const title = format === 'arena' || isLeague({ format, game }) ? t('event.games') : t('event.roundGames', { round });
  return h('section', { class: 'card' }, h('h2', null, title), h('ul', { class: 'pairings' }, games.map(pairingLine)));
}

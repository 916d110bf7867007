// The page for a projector. Everything is sized by the screen, and nothing scrolls.
/** @import { Live } from './feed.js' */
/** @import { Pairing, Tournament } from '../core/wire.js' */
import { h } from 'preact';
import { useEffect, useLayoutEffect, useState } from 'preact/hooks';
import { useLink } from '../core/api.js';
import { parseCode } from '../core/router.js';
import { t } from '../core/text.js';
import { facts } from '../core/words.js';
import { useCountdown } from '../room/timers.js';
import { roomTopics, useFeed } from './feed.js';
import { useShownNames } from './names.js';
import { Countdown, MiniBoard, Missing, Podium, Timer, WholeName } from './parts.js';
import { useWhole } from './whole.js';
import { aboutText, dashed, pointsText, stageText } from './words.js';
import './wall.css';

/** With more of either, names would be too small for the back of a room. */
const MAX_BOARDS = 9;
const LINES_AT_ONCE = 32;

const ONE_COLUMN = 10;
const TURN_PAGE_MS = 10_000;

/** @param {Pairing} game */
const isOn = (game) => game.status === 'playing';

/**
 * Returns the page of a list that is shown after some turns. The last page is as full as the others.
 * @template Item
 * @param {Item[]} items
 * @param {number} size
 * @param {number} turns
 */
function pageOf(items, size, turns) {
  const end = (1 + (turns % Math.ceil(items.length / size))) * size;
  return items.slice(0, end).slice(-size);
}

/** @param {{code: string}} props */
export function WallPage({ code: given }) {
  const code = parseCode(given);
  const [turns, setTurns] = useState(0);
  useEffect(() => {
    const timer = setInterval(() => setTurns((last) => last + 1), TURN_PAGE_MS);
    return () => clearInterval(timer);
  }, []);
  const [boards, setBoards] = useState(/** @type {string[]} */ ([]));
  // The round's clock needs the games that the socket names, whether or not they are on this page.
  const live = useFeed(({ tournament }) =>
    code ? [`tournament:${code}`, ...boards, ...roomTopics(tournament?.games.filter(isOn) ?? [])] : [],
  );
  const { skew, lost, failed } = live;
  const tournament = useShownNames(useWhole(live.tournament, true), new URLSearchParams(location.search).has('names'));
  const games = tournament?.status === 'playing' ? pageOf(tournament.games, MAX_BOARDS, turns) : [];
  useEffect(() => setBoards(roomTopics(games)), [roomTopics(games).join()]);
  useLayoutEffect(() => {
    if (tournament) document.title = `${tournament.name} · Doublecross`;
  }, [tournament?.name]);
  useEffect(stayAwake, []);
  if (!tournament) return h(Missing, { code, failed, lost });

  const { status, name, entrants, playing } = tournament;
  const detail = {
    waiting: facts(t('event.players', { count: entrants }), aboutText(tournament)),
    playing: facts(stageText(tournament), playing > 0 && t('event.inPlay', { count: playing })),
    finished: facts(stageText(tournament), t('event.players', { count: entrants })),
  };
  return h(
    'main',
    { class: 'wall', 'data-status': status, tabIndex: -1 },
    h(
      'header',
      null,
      h('div', { class: 'wall-title' }, h('h1', null, name), h('p', null, detail[status])),
      h(Countdown, { tournament, skew }),
      tournament.format !== 'arena' && h(RoundClock, { games: tournament.games, rooms: live.rooms }),
      status === 'playing' && !tournament.class && h(JoinHere, { code }),
    ),
    status === 'waiting' && (tournament.class ? h(SignInHere, null) : h(JoinHere, { code })),
    status === 'finished' && h(Podium, { standings: tournament.standings }),
    h(Lines, { tournament, turns }),
    status === 'playing' && h(Boards, { games, rooms: live.rooms }),
    lost && h('p', { class: 'pill reconnecting', role: 'status' }, t('app.reconnecting')),
  );
}

/** Keeps the screen from sleeping, where the browser allows that, until the returned function is called. */
function stayAwake() {
  /** @type {Promise<WakeLockSentinel | undefined> | undefined} */
  let lock;
  const ask = () => {
    if (!document.hidden) lock = navigator.wakeLock?.request().catch(() => undefined);
  };
  ask();
  document.addEventListener('visibilitychange', ask);
  return () => {
    document.removeEventListener('visibilitychange', ask);
    lock?.then((held) => held?.release());
  };
}

function SignInHere() {
  const link = useLink('card');
  return h(
    'div',
    { class: 'wall-join' },
    h('p', null, h('span', null, t('app.haveCard'), h('br', null), h('code', null, `${link.host}${link.pathname}`))),
    h('img', { src: `assets/qr.svg?link=${encodeURIComponent(link.href)}`, alt: t('event.qr') }),
  );
}

/** @param {{code: string}} props */
function JoinHere({ code }) {
  const link = useLink(`t/${code}`);
  const site = useLink('./');
  return h(
    'div',
    { class: 'wall-join' },
    h(
      'p',
      null,
      h('span', null, t('event.joinAt', { address: `${site.host}${site.pathname}`.replace(/\/$/, '') })),
      h('strong', { class: 'code' }, dashed(code)),
    ),
    h('img', { src: `assets/qr.svg?link=${encodeURIComponent(link.href)}`, alt: t('event.qr') }),
  );
}

/**
 * The most time that is left on the two clocks of any game.
 * @param {{games: Pairing[], rooms: Live['rooms']}} props
 */
function RoundClock({ games, rooms }) {
  const now = performance.now();
  const timed = games.map((game) => rooms[game.room]).filter((room) => room?.status === 'playing' && room.clocks);
  const sums = timed.map(({ clocks = [], paused, heardAt }) => clocks[0] + clocks[1] - (paused ? 0 : now - heardAt));
  const running = timed.some((room) => !room.paused);
  const left = useCountdown(Math.max(0, ...sums), now, running);
  return timed.length > 0 ? h(Timer, { label: t('event.onTheClocks'), left }) : null;
}

/**
 * The standings, or before the start the names, a page at a time.
 * @param {{tournament: Tournament, turns: number}} props
 */
function Lines({ tournament: { standings, status }, turns }) {
  const lines = pageOf(standings, LINES_AT_ONCE, turns).map(({ player, rank, name, points, withdrawn }) =>
    h(
      'li',
      { key: player, class: withdrawn ? 'withdrawn' : '' },
      status !== 'waiting' && h('span', { class: 'rank' }, rank),
      h(WholeName, { name }),
      status !== 'waiting' && h('b', null, pointsText(points)),
    ),
  );
  const count = Math.min(standings.length, LINES_AT_ONCE);
  const columns = count > ONE_COLUMN ? 2 : 1;
  const style = { '--columns': columns, '--rows': Math.max(Math.ceil(count / columns), ONE_COLUMN) };
  return h('div', { class: 'wall-lines' }, h('ol', { style, 'aria-label': t('event.standings') }, lines));
}

/** @param {{games: Pairing[], rooms: Live['rooms']}} props */
function Boards({ games, rooms }) {
  const columns = Math.ceil(Math.sqrt(games.length)) || 1;
  const style = { '--columns': columns, '--rows': Math.ceil(games.length / columns) || 1 };
  const boards = games.map((game) => h(MiniBoard, { key: game.room, game, room: rooms[game.room] }));
  return h('div', { class: 'wall-boards', style }, boards);
}

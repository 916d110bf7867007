// The live lobby, and a returning player's games.
/** @import { ComponentChildren } from 'preact' */
/** @import { Polled } from '../core/api.js' */
/** @import { Lobby, MyGames, Summary } from '../core/wire.js' */
import { h } from 'preact';
import { useState } from 'preact/hooks';
import { seatWanted } from '../core/api.js';
import { mayLeaveGames } from '../core/leaving.js';
import { dueGames } from '../core/me.js';
import { navigate } from '../core/router.js';
import { listed, t } from '../core/text.js';
import {
  changeText,
  dateText,
  deadlineText,
  facts,
  isEmpty,
  outcomeText,
  ownScoreFirst,
  ratingText,
  resultText,
  seatMarks,
  seatNames,
  termsText,
} from '../core/words.js';
import { Badge, Button } from '../ui/controls.js';
import { Icon } from '../ui/icons.js';
import { NotifyOffer } from '../ui/notify-offer.js';

export const LOBBY_POLL_MS = 2000;
const ROWS_AT_FIRST = 6;

/** @param {Polled<Lobby> & {player?: string}} props */
export function LiveLobby({ data, failed, player }) {
  if (failed) return h('p', { class: 'muted' }, t('home.lobbyDown'));
  const offer = (/** @type {Summary} */ game) => {
    const own = player && game.seats.some((seat) => seat.player === player);
    return h(GameRow, {
      key: game.code,
      game,
      note: t('home.openSeats', { count: game.seats.filter(isEmpty).length }),
      action: t(own ? 'home.return' : 'home.join'),
      onClick: own ? undefined : (event) => join(event, game),
    });
  };
  const open = (data?.open ?? []).filter((game) => !game.days).map(offer);
  const slow = (data?.open ?? []).filter((game) => game.days).map(offer);
  const playing = (data?.playing ?? []).map((game) =>
    h(GameRow, { key: game.code, game, note: game.idle && !game.days ? t('home.idle') : '', action: t('home.watch') }),
  );
  if (open.length + slow.length + playing.length === 0) return null;
  return h(
    'div',
    { class: 'lobby' },
    open.length > 0 && h(GameList, { id: 'open', title: t('home.open'), rows: open }),
    playing.length > 0 &&
      h(
        GameList,
        { id: 'playing', title: t('home.playing'), rows: playing },
        h('a', { href: 'tv' }, t('home.watchTv')),
      ),
    slow.length > 0 && h(GameList, { id: 'slow', title: t('home.slow'), rows: slow }),
  );
}

/**
 * Goes to a table and sits down. Whoever opens it in another tab arrives standing.
 * @param {MouseEvent} event
 * @param {Summary} game
 */
async function join(event, { code, days }) {
  if (event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  if (!days && !(await mayLeaveGames())) return;
  seatWanted.add(code);
  navigate(`r/${code}`);
}

/** @param {Summary} game */
const rematchOffered = ({ seats }) => seats.some((seat) => seat.rematch);

/**
 * Returns this player's live games, then the slow ones that wait for their move or for their answer to a rematch.
 * @param {Summary[]} games
 * @param {string} player
 */
const waitingFor = (games, player) => [
  ...games.filter(
    (game) =>
      !game.days &&
      game.status === 'playing' &&
      game.seats.some((seat) => seat.player === player && !seat.resigned && !seat.left),
  ),
  ...dueGames(games),
  ...games.filter(
    (game) => game.days && rematchOffered(game) && game.seats.some((seat) => seat.player === player && !seat.rematch),
  ),
];

/** @param {MyGames} props */
export function WaitingList({ games, player }) {
  const waiting = waitingFor(games, player);
  const rows = waiting.map((game) => h(PlayedRow, { key: game.code, game, player }));
  const foot = waiting.some((game) => game.days) && h(NotifyOffer, { kind: 'turn' });
  return rows.length > 0 ? h(GameList, { id: 'turns', title: t('home.waiting'), rows, foot }) : null;
}

/** @param {MyGames} props */
export function MyGameList({ games, player }) {
  const due = waitingFor(games, player);
  if (games.length === due.length) return null;
  const rows = games
    .filter((game) => !due.includes(game))
    .map((game) => h(PlayedRow, { key: `${game.code}/${game.game}`, game, player }));
  return h(GameList, { id: 'mine', title: t('home.mine'), rows });
}

/**
 * One of a player's games, with how it stands or how it ended for them.
 * @param {{game: Summary, player: string}} props
 */
export function PlayedRow({ game, player }) {
  const { status, seats, scores = [], endedAt } = game;
  const own = seats.findIndex((seat) => seat.player === player);
  if (status !== 'finished') {
    const standing = status === 'waiting' ? t('home.notBegun') : ownScoreFirst(scores, Math.max(own, 0));
    const { turn, yourTurn } = game;
    const theirs = turn !== undefined && !yourTurn && t('room.turn', { name: seatNames(seats)[turn] });
    const note = facts(theirs, game.deadline && deadlineText(game.deadline), standing);
    return h(GameRow, { game, note, action: t(yourTurn ? 'app.yourTurn' : 'home.return') });
  }
  const change = seats[own]?.ratingChange;
  const note = facts(
    outcomeText(game, player),
    change !== undefined && changeText(change),
    ...resultText(game).notes,
    endedAt && dateText(endedAt),
  );
  if (rematchOffered(game)) {
    return h(GameRow, { game, note, action: t(seats[own]?.rematch ? 'home.rematchAsked' : 'home.rematchOffered') });
  }
  const action = t(seats.length === 2 ? 'app.review' : 'app.replay');
  return h(GameRow, { game, note, action, href: `r/${game.code}/${game.game}` });
}

/** @param {{id: string, title: string, rows: ComponentChildren[], foot?: ComponentChildren, children?: ComponentChildren}} props */
export function GameList({ id, title, rows, foot, children }) {
  const [all, setAll] = useState(false);
  const shown = all ? rows : rows.slice(0, ROWS_AT_FIRST);
  return h(
    'section',
    { id, class: 'games' },
    h('div', { class: 'card-title' }, h('h2', null, title), children),
    h('ul', null, shown),
    shown.length < rows.length &&
      h(Button, { kind: 'quiet', onClick: () => setAll(true) }, t('home.showAll', { count: rows.length })),
    foot,
  );
}

/** @param {{game: Summary, note?: string, action: string, href?: string, onClick?: (event: MouseEvent) => void}} props */
function GameRow({ game, note, action, href = `r/${game.code}`, onClick }) {
  const { seats, spectators: count } = game;
  const [marks, names] = [seatMarks(seats), seatNames(seats)];
  const taken = seats.flatMap((seat, i) => (isEmpty(seat) ? [] : [i]));
  // The language decides what stands between the names, so the list is made of their places.
  const people = listed(taken.map(String))
    .split(/(\d)/)
    .map((part, i) => (i % 2 === 0 ? part : person(seats[Number(part)], names[Number(part)])));
  return h(
    'li',
    null,
    h(
      'a',
      { href, onClick },
      h(
        'span',
        { class: 'badges' },
        taken.slice(0, 3).map((seat) => h(Badge, { seat, mark: marks[seat] })),
      ),
      h(
        'span',
        { class: 'who' },
        h('span', { class: 'name' }, taken.length > 0 ? people : t('home.emptyTable')),
        h('small', null, facts(note, termsText(game), count > 0 && t('app.watching', { count }))),
      ),
      h('span', { class: game.yourTurn ? 'go urgent' : 'go' }, action),
    ),
  );
}

/**
 * @param {Summary['seats'][number]} seat
 * @param {string} name
 */
function person(seat, name) {
  if (!seat.handle) return h('bdi', null, name);
  return h(
    'span',
    { class: 'registered' },
    h(Icon, { name: 'person' }),
    h('bdi', null, name),
    ' ',
    h('small', null, ratingText(seat)),
  );
}

// The live lobby, and a returning player's games.
/** @import { ComponentChildren } from 'preact' */
/** @import { Lobby, MyGames, Summary } from '../core/types.js' */
import { h } from 'preact';
import { useState } from 'preact/hooks';
import { seatWanted, usePolled } from '../core/api.js';
import { count, isEmpty, listed, seatMarks, seatNames, termsText } from '../core/words.js';
import { Badge, Button } from '../ui/controls.js';

export const LOBBY_POLL_MS = 2000;
const MY_GAMES_POLL_MS = 10_000;
const ROWS_AT_FIRST = 6;

export function LiveLobby() {
  /** @type {{data?: Lobby, failed?: boolean}} */
  const { data: lobby, failed } = usePolled('api/lobby', LOBBY_POLL_MS);
  const unknown = failed ? 'The server cannot be reached. Trying again…' : !lobby && 'Looking…';
  const open = (lobby?.open ?? []).map((game) =>
    h(GameRow, {
      key: game.code,
      game,
      note: count(game.seats.filter(isEmpty).length, 'open seat'),
      action: 'Join',
      onClick: () => seatWanted.add(game.code),
    }),
  );
  const playing = (lobby?.playing ?? []).map((game) => h(GameRow, { key: game.code, game, action: 'Watch' }));
  return h(
    'div',
    { class: 'lobby' },
    h(GameList, {
      id: 'open',
      title: 'Open tables',
      rows: failed ? [] : open,
      none: unknown || 'Nobody is waiting. Play now opens a table.',
    }),
    h(
      GameList,
      { id: 'playing', title: 'Playing now', rows: failed ? [] : playing, none: unknown || 'No public game is on.' },
      h('a', { href: 'tv' }, 'Watch TV'),
    ),
  );
}

export function MyGameList() {
  /** @type {{data?: MyGames}} */
  const { data } = usePolled('api/me/games', MY_GAMES_POLL_MS);
  if (!data?.games.length) return null;
  const rows = data.games.map((game) => {
    const over = game.status === 'finished';
    return h(GameRow, {
      key: `${game.code}/${game.game}`,
      game,
      note: standing(game, data.player),
      action: over ? (game.seats.length === 2 ? 'Review' : 'Replay') : game.yourTurn ? 'Your turn' : 'Return',
      href: over ? `r/${game.code}/${game.game}` : undefined,
    });
  });
  return h(GameList, { id: 'mine', title: 'My games', rows });
}

/**
 * @param {Summary} game
 * @param {string} player
 */
function standing({ status, seats, scores = [], winners = [] }, player) {
  if (status === 'waiting') return 'Not begun';
  if (status === 'playing') return scores.join('–');
  const won = winners.some((seat) => seats[seat].player === player);
  const played = seats.some((seat) => seat.player === player);
  return `${won ? (winners.length > 1 ? 'Tied' : 'Won') : played ? 'Lost' : 'Ended'} ${scores.join('–')}`;
}

/** @param {{id: string, title: string, rows: ComponentChildren[], none?: string, children?: ComponentChildren}} props */
function GameList({ id, title, rows, none, children }) {
  const [all, setAll] = useState(false);
  const shown = all ? rows : rows.slice(0, ROWS_AT_FIRST);
  return h(
    'section',
    { id, class: 'games' },
    h('div', { class: 'card-title' }, h('h2', null, title), children),
    rows.length > 0 ? h('ul', null, shown) : h('p', { class: 'none' }, none),
    shown.length < rows.length && h(Button, { kind: 'quiet', onClick: () => setAll(true) }, `Show all ${rows.length}`),
  );
}

/** @param {{game: Summary, note?: string, action: string, href?: string, onClick?: () => void}} props */
function GameRow({ game, note, action, href = `r/${game.code}`, onClick }) {
  const { seats, spectators } = game;
  const [marks, names] = [seatMarks(seats), seatNames(seats)];
  const taken = seats.flatMap((seat, i) => (isEmpty(seat) ? [] : [i]));
  const details = [note, termsText(game), spectators > 0 && `${spectators} watching`];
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
        h('span', { class: 'name' }, listed(taken.map((seat) => names[seat])) || 'An empty table'),
        h('small', null, details.filter(Boolean).join(' · ')),
      ),
      h('span', { class: game.yourTurn ? 'go urgent' : 'go' }, action),
    ),
  );
}

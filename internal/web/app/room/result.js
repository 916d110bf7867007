/** @import { Room } from '../core/types.js' */
/** @import { Table } from './room.js' */
import { h } from 'preact';
import { quickPlay } from '../core/api.js';
import { resultText } from '../core/words.js';
import { Button } from '../ui/controls.js';

/** How many of a room's earlier games are linked. */
const EARLIER_SHOWN = 10;

/** @param {{table: Table}} props */
export function Result({ table }) {
  const { room, session, mine, hosting, open } = table;
  const asked = mine.some((seat) => room.seats[seat].rematch);
  const offered = room.seats.some((seat) => seat.rematch);
  const vacated = room.seats.findIndex((seat) => seat.left);
  const rematch = () => session.ask({ type: 'rematch', game: room.game });
  const newOpponent = async () => {
    await session.ask({ type: 'stand' });
    await quickPlay({ cols: room.cols, rows: room.rows, seats: room.seats.length, clock: room.clock });
  };
  return h(
    'section',
    { class: 'result', 'aria-label': 'Result' },
    h('p', null, resultText(room).why),
    h(
      'div',
      { class: 'actions' },
      mine.length > 0 &&
        h(
          Button,
          { kind: 'primary', disabled: asked, onClick: rematch },
          asked ? 'Rematch offered' : offered ? 'Accept rematch' : 'Rematch',
        ),
      mine.length === 0 &&
        vacated >= 0 &&
        h(Button, { kind: 'primary', onClick: () => session.ask({ type: 'sit', seat: vacated }) }, 'Take a seat'),
      h('a', { class: 'button', href: `r/${room.code}/${room.game}` }, room.seats.length === 2 ? 'Review' : 'Replay'),
      hosting && h(Button, { onClick: () => open('host') }, 'Host'),
      room.quick && mine.length > 0 && h(Button, { onClick: newOpponent }, 'New opponent'),
    ),
  );
}

/** @param {{room: Room}} props */
export function EarlierGames({ room }) {
  const shown = Math.min(room.game - 1, EARLIER_SHOWN);
  if (shown === 0) return null;
  const links = Array.from({ length: shown }, (_, i) => room.game - shown + i).map((game) =>
    h('a', { href: `r/${room.code}/${game}`, 'aria-label': `Replay game ${game}` }, game),
  );
  return h('nav', { class: 'earlier', 'aria-label': 'Earlier games' }, 'Earlier games', links);
}

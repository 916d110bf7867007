/** @import { ComponentChildren } from 'preact' */
/** @import { Room } from '../core/types.js' */
/** @import { MenuItem } from '../ui/page.js' */
/** @import { State } from './session.js' */
import { Fragment, h } from 'preact';
import { useEffect, useLayoutEffect, useMemo, useState } from 'preact/hooks';
import { navigate } from '../core/router.js';
import { useStore } from '../core/store.js';
import { resultText, seatMarks, seatNames } from '../core/words.js';
import { NoSuchRoom } from '../home/join.js';
import { Button } from '../ui/controls.js';
import { errorText } from '../ui/notices.js';
import { Notice, Page } from '../ui/page.js';
import { Chat } from './chat.js';
import { turnText, useCommentary } from './commentary.js';
import { ROOM_DIALOGS } from './dialogs.js';
import { Game } from './game.js';
import { Session } from './session.js';
import { WaitingRoom } from './waiting.js';

/** @typedef {keyof typeof ROOM_DIALOGS} DialogName */

/**
 * What every part of a room's screen is drawn from.
 * @typedef {object} Derived
 * @property {Room} room
 * @property {Session} session
 * @property {number[]} mine this player's seats
 * @property {number[]} active those of them that may still move
 * @property {boolean} hosting
 * @property {string[]} names
 * @property {string[]} marks
 * @property {(dialog: DialogName) => void} open
 */

/** @typedef {State & Derived} Table */

/**
 * @param {object} props
 * @param {string} props.code
 * @param {ComponentChildren} [props.banner]
 * @param {(playing: boolean) => void} [props.onProgress] is told of each move, and whether the game goes on
 */
export function RoomPage({ code, banner, onProgress }) {
  const session = useMemo(() => new Session(code), [code]);
  useLayoutEffect(() => () => session.close(), [session]);
  const state = useStore(session);
  const { room, ended, reconnecting } = state;
  const playing = !ended && (!room || room.status === 'playing');
  useEffect(() => onProgress?.(playing), [playing, room?.moves.length]);

  if (ended?.code === 'not_found') return h(NoSuchRoom, { typed: code });
  if (ended?.code === 'removed') {
    const home = h('a', { class: 'button primary', href: './' }, 'Find another game');
    return h(Notice, { title: 'You are no longer in this room', text: errorText(ended) }, home);
  }
  if (ended) {
    // Such as a hello that came too late, over a bad link. The seat is still there.
    const again = h(Button, { kind: 'primary', onClick: () => location.reload() }, 'Try again');
    return h(Notice, { title: 'The room did not open', text: errorText(ended) }, again);
  }
  const link = reconnecting ? h('span', { class: 'pill reconnecting' }, 'Reconnecting…') : banner;
  if (!room || state.sitting)
    return h(Page, { layout: 'notice', banner: link }, h('h1', { class: 'unseen' }, 'Opening the room'));
  return h(Joined, { state: { ...state, room }, session, banner: link });
}

/** @param {{state: State & {room: Room}, session: Session, banner: ComponentChildren}} props */
function Joined({ state, session, banner }) {
  const { room, player } = state;
  const [dialog, open] = useState(/** @type {DialogName | ''} */ (''));
  const mine = room.seats.flatMap((seat, i) => (seat.player === player && !seat.left ? [i] : []));
  /** @type {Table} */
  const table = {
    ...state,
    session,
    mine,
    active: room.status === 'playing' ? mine.filter((seat) => !room.seats[seat].resigned) : [],
    hosting: room.host === player,
    names: useMemo(() => seatNames(room.seats), [room.seats]),
    marks: useMemo(() => seatMarks(room.seats), [room.seats]),
    open,
  };
  useCommentary(table);
  // A game that begins must not begin behind a dialog.
  useLayoutEffect(() => open(''), [room.status === 'playing' && room.game]);

  // Whoever sits down from TV stays in the room when TV moves on.
  const [cameToWatch] = useState(mine.length === 0);
  useLayoutEffect(() => {
    if (cameToWatch && mine.length > 0) navigate(`r/${room.code}`, { replace: true });
  }, [mine.length > 0]);

  const waiting = room.status === 'waiting';
  return h(
    Fragment,
    null,
    h(
      Page,
      {
        title: tabTitle(table),
        layout: waiting ? 'waiting' : 'game',
        aspect: (room.cols + 1) / (room.rows + 1),
        menu: menuItems(table),
        banner,
      },
      h(waiting ? WaitingRoom : Game, { key: room.game, table }),
      // It outlasts each game, or the rest of a line being typed would go to the new board as moves.
      h(Chat, { key: 'chat', table }),
    ),
    dialog && h(ROOM_DIALOGS[dialog], { table, onClose: () => open('') }),
  );
}

/** @param {Table} table */
function tabTitle(table) {
  const { room, active } = table;
  if (room.status === 'waiting') return `Room ${room.code}`;
  if (room.status === 'finished') return resultText(room).headline;
  return (active.includes(room.turn) ? '● ' : '') + turnText(table, room.turn);
}

/**
 * @param {Table} table
 * @returns {MenuItem[]}
 */
function menuItems({ room, session, mine, active, hosting, open }) {
  const leave = async () => {
    if (active.length > 0) return open('leave');
    // Leaving must work with the server down, so the answer is not awaited for long.
    if (mine.length > 0 && room.status !== 'playing') {
      await Promise.race([
        session.ask({ type: 'stand' }).catch(() => {}),
        new Promise((done) => setTimeout(done, 1000)),
      ]);
    }
    navigate('');
  };
  /** @type {(MenuItem | false)[]} */
  const items = [
    ['Invite', () => open('invite')],
    hosting && ['Host controls', () => open('host')],
    ['Change name', () => open('rename')],
    active.length > 0 && ['Resign', () => open('resign')],
    ['Leave', leave],
  ];
  return items.filter((item) => item !== false);
}

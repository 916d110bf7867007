/** @import { ComponentChildren } from 'preact' */
/** @import { Room, Watcher } from '../core/wire.js' */
/** @import { MenuItem } from '../ui/page.js' */
/** @import { DialogName } from './dialogs.js' */
/** @import { State } from './state.js' */
/** @import { View } from './view.js' */
import { Fragment, h } from 'preact';
import { useEffect, useLayoutEffect, useMemo, useState } from 'preact/hooks';
import { useOwnName } from '../core/api.js';
import { keepGuest } from '../core/keepsake.js';
import { mayLeaveRoom, stakeHere } from '../core/leaving.js';
import { expectNews, expectNewsLater, inLiveGame } from '../core/me.js';
import { askNotices } from '../core/notices.js';
import { navigate } from '../core/router.js';
import { useStore } from '../core/store.js';
import { t } from '../core/text.js';
import { resultText } from '../core/words.js';
import { NoSuchRoom } from '../home/join.js';
import { Button } from '../ui/controls.js';
import { errorText } from '../ui/notices.js';
import { Notice, Page } from '../ui/page.js';
import { Chat } from './chat.js';
import { turnText, useCommentary } from './commentary.js';
import { ROOM_DIALOGS } from './dialogs.js';
import { Game } from './game.js';
import { Session } from './session.js';
import { viewOf } from './view.js';
import { WaitingRoom } from './waiting.js';

/** How long leaving waits for the server to free the seat. It must work with the server down. */
const LEAVE_MS = 1000;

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
  const { room, ended, link } = state;
  const playing = !ended && (!room || room.status === 'playing');
  useEffect(() => onProgress?.(playing), [playing, room?.moves.length]);

  if (ended?.code === 'not_found') return h(NoSuchRoom, { typed: code });
  const reload = () => location.reload();
  if (ended?.code === 'removed' || ended?.code === 'room_closed') {
    const title = t(ended.code === 'removed' ? 'room.removed' : 'room.closed');
    return h(
      Notice,
      { title, text: errorText(ended) },
      h(
        'div',
        { class: 'actions' },
        h('a', { class: 'button primary', href: './' }, t('room.findAnother')),
        ended.code === 'removed' && h(Button, { onClick: reload }, t('app.tryAgain')), // The owner may undo a removal.
      ),
    );
  }
  if (ended) {
    // Such as a hello that was garbled on the way. The seat is still there.
    const again = h(Button, { kind: 'primary', onClick: reload }, t('app.tryAgain'));
    return h(Notice, { title: t('room.notOpened'), text: errorText(ended) }, again);
  }
  if (!room && link === 'outage') return h(Notice, { title: t('room.outageTitle'), text: t('app.outage') });
  const pill = link === 'up' ? banner : h('span', { class: 'pill reconnecting' }, t('app.reconnecting'));
  if (!room || state.sitting)
    return h(Page, { layout: 'notice', banner: pill }, h('h1', { class: 'unseen' }, t('room.opening')));
  return h(Joined, { state: { ...state, room }, session, banner: pill });
}

/** @param {{state: State & {room: Room}, session: Session, banner: ComponentChildren}} props */
function Joined({ state, session, banner }) {
  const [dialog, setDialog] = useState(/** @type {{name: DialogName | '', about?: Watcher}} */ ({ name: '' }));
  const view = viewOf(state, session, (name, about) => setDialog({ name, about }));
  const { room, mine, open } = view;
  const ownName = useOwnName();
  useCommentary(view);
  // A game that begins must not begin behind a dialog, nor a host's dialog outlast their hosting.
  useLayoutEffect(() => open(''), [room.status === 'playing' && room.game, view.hosting]);

  const live = view.active.length > 0 && !room.days;
  useLayoutEffect(() => {
    inLiveGame.set(live);
    return () => inLiveGame.set(false);
  }, [live]);
  // A game on this device stops its clock when it is left.
  const ifAway = live && !room.offline ? room.ifAway : undefined;
  useLayoutEffect(() => {
    stakeHere.set(ifAway ? { ifAway, timed: Boolean(room.clock), paused: room.paused } : null);
    return () => stakeHere.set(null);
  }, [ifAway, room.game, room.paused]);
  const shared = room.seats.some((seat) => !seat.bot && seat.player !== view.player);
  const awaited = (shared || ifAway) && mine.length > 0 && room.status !== 'finished';
  useEffect(() => void (awaited && expectNewsLater()), [awaited]);
  const slow = Boolean(room.days) && mine.length > 0 && room.status !== 'finished';
  useEffect(() => {
    if (!slow) return;
    expectNews();
    keepGuest();
  }, [slow]);

  // Whoever sits down from TV stays in the room when TV moves on.
  const [cameToWatch] = useState(mine.length === 0);
  useLayoutEffect(() => {
    if (cameToWatch && mine.length > 0) navigate(`r/${room.code}`, { replace: true });
  }, [mine.length > 0]);

  // A moderator's renaming shows here first, and comes with its reason.
  const called = room.seats[mine[0]]?.name;
  const [calledAtFirst] = useState(called);
  useEffect(() => void (calledAtFirst && called && called !== calledAtFirst && askNotices()), [called]);

  // A move changes nothing in the chat. Any other change to the room brings new seats.
  const chat = useMemo(
    () => h(Chat, { key: 'chat', view }),
    [room.seats, room.spectators, view.chat, view.link, view.player],
  );

  const waiting = room.status === 'waiting';
  return h(
    Fragment,
    null,
    h(
      Page,
      {
        title: tabTitle(view),
        layout: waiting ? 'waiting' : 'game',
        aspect: (room.cols + 1) / (room.rows + 1),
        menu: menuItems(view, ownName),
        banner,
      },
      h(waiting ? WaitingRoom : Game, { key: room.game, view }),
      // It outlasts each game, or the rest of a line being typed would go to the new board as moves.
      !room.offline && chat,
    ),
    dialog.name && h(ROOM_DIALOGS[dialog.name], { view, about: dialog.about, onClose: () => open('') }),
  );
}

/** @param {View} view */
function tabTitle(view) {
  const { room, active } = view;
  if (room.status === 'waiting') return t('room.title', { code: room.code });
  if (room.status === 'finished') return resultText(room).headline;
  return (active.includes(room.turn) && !room.paused ? '● ' : '') + turnText(view, room.turn);
}

/**
 * @param {View} view
 * @param {boolean} ownName
 * @returns {MenuItem[]}
 */
function menuItems({ room, session, mine, active, hosting, open }, ownName) {
  const leave = async () => {
    if (!(await mayLeaveRoom())) return;
    const keepsSeat = room.tournament || (room.days && room.status === 'finished'); // for a slow rematch
    if (mine.length > 0 && room.status !== 'playing' && !keepsSeat && !room.offline) {
      const stood = session.ask({ type: 'stand' }).catch(() => {});
      await Promise.race([stood, new Promise((done) => setTimeout(done, LEAVE_MS))]);
    }
    navigate(room.tournament ? `t/${room.tournament}` : '');
  };
  /** @type {(MenuItem | false)[]} */
  const items = [
    !room.tournament && !room.offline && [t('room.invite'), () => open('invite')],
    hosting && !room.offline && [t('room.hostControls'), () => open('host')],
    ownName && !room.tournament && [t('room.changeName'), () => open('rename')],
    active.length > 0 && [t('room.resign'), () => open('resign')],
    [t('room.leave'), leave],
  ];
  return items.filter((item) => item !== false);
}

/** @import { Size } from '../board/geometry.js' */
/** @import { View } from './view.js' */
import { Fragment, h } from 'preact';
import { useLayoutEffect, useMemo, useState } from 'preact/hooks';
import { Board } from '../board/board.js';
import { parseEdge } from '../board/cursor.js';
import { FREE, NOBODY, positionAt } from '../board/position.js';
import { Rewind } from '../board/rewind.js';
import { lazy } from '../core/load.js';
import { t } from '../core/text.js';
import { resultText, termsText } from '../core/words.js';
import { Button, Form, labelled, TextInput } from '../ui/controls.js';
import { Icon } from '../ui/icons.js';
import { announce, retract, toast } from '../ui/notices.js';
import { Alerts } from './alerts.js';
import { AssistanceButtons, HintMark } from './assistance.js';
import { turnText } from './commentary.js';
import { RoomConcern } from './concern.js';
import { useKeptFocus } from './focus.js';
import { Players } from './players.js';
import { EarlierGames, Result } from './result.js';
import { pendingEdges } from './state.js';
import { useLasting } from './timers.js';

/** A move or a resignation that is not confirmed within this time is shown as waiting to be sent. */
const SLOW_REPLY_MS = 800;

const SlowGame = lazy(() => import('./slow.js'), 'SlowGame');
const TournamentBanner = lazy(() => import('../tournament/banner.js'), 'TournamentBanner');

/**
 * A game under way or just finished.
 * @param {{view: View}} props
 */
export function Game({ view }) {
  const { room, session, active, marks, link } = view;
  const [typing, setTyping] = useState(false);
  const [chosenPly, setChosenPly] = useState(/** @type {number | null} */ (null));
  const watching = active.length === 0 && room.status === 'playing';
  const pastPly = watching && chosenPly !== null && chosenPly < room.moves.length ? chosenPly : null;
  // A takeback can remove the move that was being looked at, and the view must not stop there when the game regrows.
  useLayoutEffect(() => setChosenPly(pastPly), [room.epoch]);

  const position = useMemo(() => positionAt(room, pastPly ?? undefined), [room.moves, room.drawn, pastPly]);
  const queued = pendingEdges(room, view.queue);
  const ahead = queued.length > 0 ? positionAt({ ...room, moves: [...room.moves, ...queued] }) : position;
  const myTurn = active.includes(ahead.turn) && !room.paused;
  const slow = useLasting(queued.length > 0 ? view.queue[0] : view.resigning, SLOW_REPLY_MS) || link !== 'up';
  const unsent = slow && queued.length > 0;

  // A phone may have been scrolled down to the invitation or the chat.
  useLayoutEffect(() => {
    if (!document.activeElement?.matches('input')) scrollTo(0, 0);
  }, []);
  useKeptFocus();
  useLayoutEffect(() => {
    if (myTurn || room.status === 'finished') retract(t('room.notYourTurn'));
  }, [myTurn, room.status]);

  /** Returns why not, if the move is refused. It reads the session, since two clicks can come between renders. */
  const play = (/** @type {number} */ edge) => {
    const now = session.value.room ?? room;
    const moves = [...now.moves, ...pendingEdges(now, session.value.queue)];
    const { edges, turn } = positionAt({ ...now, moves });
    if (edges[edge] !== FREE) return t('room.edgeTaken');
    if (now.paused) return t('room.paused');
    if (!active.includes(turn)) return t('room.notYourTurn');
    session.play({ game: now.game, ply: moves.length, edge, epoch: now.epoch ?? 0 });
    return '';
  };
  const onPick = (/** @type {number} */ edge) => {
    const refusal = play(edge);
    if (refusal) (position.edges[edge] === FREE ? toast : announce)(refusal);
  };

  const status =
    (pastPly !== null && t('room.rewound', { ply: pastPly, last: room.moves.length })) ||
    ((room.paused || link === 'outage') && t('room.pausedStatus')) ||
    (unsent && t('room.sending')) ||
    turnText(view, ahead.turn, ahead.plays.at(-1));
  return h(
    Fragment,
    null,
    h('h1', { class: 'unseen' }, t('room.heading', { names: view.names })),
    h(Players, { view, scores: position.scores, turn: pastPly === null ? room.turn : position.turn }),
    room.status === 'finished'
      ? h('h2', { class: 'status over' }, resultText(room).headline)
      : h('p', { class: `status seat-${Math.max(ahead.turn, 0)}${myTurn ? ' mine' : ''}` }, status),
    h(
      'div',
      { class: room.paused ? 'stage paused' : 'stage' },
      h(Board, {
        position,
        marks,
        onPick: active.length > 0 ? onPick : undefined,
        seat: myTurn ? ahead.turn : NOBODY,
        pending: ahead.plays.slice(position.plays.length),
        coordinates: typing && active.length > 0,
        overlay: h(HintMark, { view }),
      }),
      room.paused &&
        h('p', { class: 'pause-sign', 'aria-hidden': true }, h(Icon, { name: 'pause' }), t('room.pausedStatus')),
    ),
    h(
      'div',
      { class: 'tools' },
      watching && h(Rewind, { ply: pastPly, live: room.moves.length, onStep: setChosenPly }),
      h(Alerts, { view, plays: position.plays, unsent, slow }),
      room.days ? h(SlowGame, { view }) : null,
      room.tournament ? h(TournamentBanner, { room }) : null,
      room.status === 'finished' && h(Result, { view }),
      active.length > 0 &&
        h(
          'div',
          { class: 'actions' },
          h(AssistanceButtons, { view, plays: position.plays }),
          h(
            Button,
            { kind: 'quiet', onClick: () => setTyping(!typing) },
            t(typing ? 'room.stopTyping' : 'room.typeMove'),
          ),
          h(Button, { kind: 'quiet', disabled: view.resigning, onClick: () => view.open('resign') }, t('room.resign')),
          room.chat === 'off' && h(RoomConcern, { view, icon: true }),
        ),
      active.length > 0 && typing && h(TypedMove, { size: room, play }),
      h('p', { class: 'terms' }, termsText(room)),
      room.unrated === 'board' && h('p', { class: 'terms' }, t('app.unratedBoard')),
      h(EarlierGames, { room }),
    ),
  );
}

/** @param {{size: Size, play: (edge: number) => string}} props play returns why not */
function TypedMove({ size, play }) {
  const [text, setText] = useState('');
  useLayoutEffect(() => document.getElementById('typed-move')?.focus(), []);
  const onSubmit = () => {
    const refusal = play(parseEdge(size, text));
    if (refusal) throw new Error(refusal);
    setText('');
  };
  return h(
    Form,
    { class: 'inline-form', onSubmit },
    labelled(
      t('room.twoDots'),
      h(TextInput, { id: 'typed-move', dir: 'ltr', value: text, onText: setText, placeholder: '0 0 1 0' }),
    ),
    h('button', { type: 'submit', class: 'button' }, t('room.draw')),
  );
}

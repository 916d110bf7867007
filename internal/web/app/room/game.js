/** @import { Table } from './room.js' */
import { Fragment, h } from 'preact';
import { useEffect, useLayoutEffect, useMemo, useState } from 'preact/hooks';
import { Board } from '../board/board.js';
import { clamp, edgeBetween } from '../board/geometry.js';
import { FREE, NOBODY, positionAt } from '../board/position.js';
import { listed, resultText, termsText } from '../core/words.js';
import { Button, Form, labelled, TextInput } from '../ui/controls.js';
import { IconButton } from '../ui/icons.js';
import { announce, toast } from '../ui/notices.js';
import { turnText } from './commentary.js';
import { Players } from './players.js';
import { EarlierGames, Result } from './result.js';
import { pendingEdges } from './session.js';

/**
 * A game under way or just finished.
 * @param {{table: Table}} props
 */
export function Game({ table }) {
  const { room, session, active, marks } = table;
  const [typing, setTyping] = useState(false);
  const [chosenPly, setChosenPly] = useState(/** @type {number | null} */ (null));
  const watching = active.length === 0 && room.status === 'playing';
  const pastPly = watching && chosenPly !== null && chosenPly < room.moves.length ? chosenPly : null;

  const position = useMemo(() => positionAt(room, pastPly ?? undefined), [room.moves, room.drawn, pastPly]);
  const queued = pendingEdges(room, table.queue);
  const ahead = queued.length > 0 ? positionAt({ ...room, moves: [...room.moves, ...queued] }) : position;
  const myTurn = active.includes(ahead.turn);

  // A phone may have been scrolled down to the invitation or the chat.
  useLayoutEffect(() => {
    if (!document.activeElement?.matches('input')) scrollTo(0, 0);
  }, []);
  // The button that began the game is gone, and the keyboard's focus with it.
  useEffect(() => {
    if (document.activeElement !== document.body || !navigator.userActivation?.hasBeenActive) return;
    /** @type {HTMLElement | null} */ (document.querySelector('.frame'))?.focus({ preventScroll: true });
  }, []);

  /** Reads the session, not this render: two clicks can come between renders. */
  const play = (/** @type {number} */ edge) => {
    const now = session.value.room ?? room;
    const moves = [...now.moves, ...pendingEdges(now, session.value.queue)];
    const { edges, turn } = positionAt({ ...now, moves });
    if (edges[edge] !== FREE) return 'That edge is already drawn.';
    if (!active.includes(turn)) return 'It is not your turn.';
    session.play({ game: now.game, ply: moves.length, edge });
    return '';
  };
  const onPick = (/** @type {number} */ edge) => {
    const refusal = play(edge);
    if (refusal) (position.edges[edge] === FREE ? toast : announce)(refusal);
  };

  const status =
    pastPly === null ? turnText(table, ahead.turn, ahead.plays.at(-1)) : `Move ${pastPly} of ${room.moves.length}`;
  return h(
    Fragment,
    null,
    h('h1', { class: 'unseen' }, `Dots and Boxes: ${listed(table.names)}`),
    h(Players, { table, scores: position.scores }),
    room.status === 'finished'
      ? h('h2', { class: 'status over' }, resultText(room).headline)
      : h('p', { class: `status seat-${Math.max(ahead.turn, 0)}${myTurn ? ' mine' : ''}` }, status),
    h(
      'div',
      { class: 'stage' },
      h(Board, {
        position,
        marks,
        onPick: active.length > 0 ? onPick : undefined,
        seat: myTurn ? ahead.turn : NOBODY,
        pending: ahead.plays.slice(position.plays.length),
        coordinates: typing && active.length > 0,
      }),
    ),
    h(
      'div',
      { class: 'tools' },
      room.status === 'finished' && h(Result, { table }),
      watching && h(Rewind, { ply: pastPly, live: room.moves.length, onStep: setChosenPly }),
      active.length > 0 &&
        h(
          'div',
          { class: 'actions' },
          h(Button, { kind: 'quiet', onClick: () => setTyping(!typing) }, typing ? 'Stop typing' : 'Type a move'),
          h(Button, { kind: 'quiet', onClick: () => table.open('resign') }, 'Resign'),
        ),
      active.length > 0 && typing && h(TypedMove, { size: room, play }),
      h('p', { class: 'terms' }, termsText(room)),
      h(EarlierGames, { room }),
    ),
  );
}

/**
 * Lets a spectator step back through the game, by button or arrow key, while it goes on.
 * @param {{ply: number | null, live: number, onStep: (ply: number | null) => void}} props
 */
function Rewind({ ply, live, onStep }) {
  const go = (/** @type {number} */ to) => {
    const past = to >= live ? null : clamp(to, 0, live);
    onStep(past);
    announce(past === null ? 'Live.' : `Move ${past} of ${live}.`);
  };
  const shown = ply ?? live;
  // A plain effect runs a frame late, and a key pressed meanwhile would step from the old position.
  useLayoutEffect(() => {
    const onKey = (/** @type {KeyboardEvent} */ event) => {
      if (event.altKey || (event.target instanceof Element && event.target.closest('input, dialog'))) return;
      const to = { ArrowLeft: shown - 1, ArrowRight: shown + 1, Home: 0, End: live }[event.key];
      if (to === undefined) return;
      event.preventDefault(); // Home and End would scroll the board away
      go(to);
    };
    addEventListener('keydown', onKey);
    return () => removeEventListener('keydown', onKey);
  });
  return h(
    'div',
    { class: 'actions rewind' },
    h(IconButton, { icon: 'first', label: 'First move', onClick: () => go(0) }),
    h(IconButton, { icon: 'back', label: 'Step back', onClick: () => go(shown - 1) }),
    h(IconButton, { icon: 'forward', label: 'Step forward', onClick: () => go(shown + 1) }),
    ply === null
      ? h('span', { class: 'pill live' }, 'Live')
      : h(Button, { kind: 'primary', onClick: () => go(live) }, 'Back to live'),
  );
}

/** @param {{size: {cols: number, rows: number}, play: (edge: number) => string}} props play returns why not */
function TypedMove({ size, play }) {
  const [text, setText] = useState('');
  useLayoutEffect(() => document.getElementById('typed-move')?.focus(), []);
  const onSubmit = () => {
    const numbers = (text.match(/\d+/g) ?? []).map(Number);
    if (numbers.length !== 4) throw new Error('Type two dots as four numbers, such as 0 0 1 0.');
    const [from, to] = [0, 2].map((i) => ({ x: numbers[i], y: numbers[i + 1] }));
    const edge = edgeBetween(size, from, to);
    if (edge < 0) throw new Error(`An edge joins two neighbouring dots, from 0 0 to ${size.cols} ${size.rows}.`);
    const refusal = play(edge);
    if (refusal) throw new Error(refusal);
    setText('');
  };
  return h(
    Form,
    { class: 'inline-form', onSubmit },
    labelled(
      'Two dots, each as x y',
      h(TextInput, { id: 'typed-move', value: text, onText: setText, placeholder: '0 0 1 0' }),
    ),
    h('button', { type: 'submit', class: 'button' }, 'Draw'),
  );
}

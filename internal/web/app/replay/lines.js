// "Show me": best play after a mistake, and then after the better move.
/** @import { Mistake, Room } from '../core/wire.js' */
import { h } from 'preact';
import { useEffect, useMemo, useRef, useState } from 'preact/hooks';
import { clamp } from '../board/geometry.js';
import { useKeys } from '../board/keys.js';
import { NOBODY, positionAt } from '../board/position.js';
import { t } from '../core/text.js';
import { Button, Segments } from '../ui/controls.js';
import { IconButton } from '../ui/icons.js';
import { usePlayback } from './playback.js';

/** How long the end of the first line stays on the board before the second begins. */
const BETWEEN_MS = 2200;

/** @typedef {'played' | 'better'} Role */
/** @typedef {{ply: number, role: Role, shown: number, playing: boolean}} Showing */

/**
 * Plays out the two lines of the mistake at a ply, from when start is called until stop is, or the ply changes.
 * @param {Room} room
 * @param {number} ply
 * @param {Mistake} [mistake]
 */
export function useLines(room, ply, mistake) {
  const [state, setState] = useState(/** @type {Showing | null} */ (null));
  const showing = state?.ply === ply && mistake?.lines ? state : null;
  const { role = 'played', shown = ply, playing = false } = showing ?? {};
  const edges = showing && mistake?.lines?.[role];
  const game = useMemo(() => ({ ...room, moves: [...room.moves.slice(0, ply), ...(edges ?? [])] }), [edges]);
  const plays = useMemo(() => positionAt(game).plays, [game]);
  const position = useMemo(() => positionAt(game, shown), [game, shown]);
  const start = (/** @type {Role} */ first = 'played') => setState({ ply, role: first, shown: ply, playing: true });
  const go = (/** @type {number} */ to, keepPlaying = false) =>
    setState({ ply, role, shown: clamp(to, ply, plays.length), playing: keepPlaying });
  const ended = shown === plays.length;

  usePlayback(plays, shown, playing, (to) => go(to, true));
  useEffect(() => setState(null), [ply]);
  useEffect(() => {
    if (!playing || !ended) return;
    const timer = role === 'played' ? setTimeout(start, BETWEEN_MS, 'better') : setTimeout(go, 0, shown);
    return () => clearTimeout(timer);
  }, [playing, ended, role]);
  return { active: Boolean(showing), role, shown, playing, ended, position, start, go, stop: () => setState(null) };
}

/**
 * Takes the place of the replay's controls while the lines are shown.
 * @param {{lines: ReturnType<typeof useLines>, ply: number, names: string[]}} props
 */
export function LineControls({ lines, ply, names }) {
  const { role, shown, playing, ended, position, start, go, stop } = lines;
  const controls = useRef(/** @type {HTMLElement | null} */ (null));
  useEffect(() => {
    for (const part of [controls.current, document.querySelector('.stage')]) part?.scrollIntoView({ block: 'nearest' });
  }, []);
  const toggle = () => go(ended && !playing ? ply : shown, !playing);
  useKeys({ arrowleft: () => go(shown - 1), arrowright: () => go(shown + 1), ' ': toggle, escape: stop });

  const [first, second] = position.scores;
  const [name, won, lost] = [names[first > second ? 0 : 1], Math.max(first, second), Math.min(first, second)];
  const result = won === lost ? t('replay.lineTied', { won, lost }) : t('replay.lineWon', { name, won, lost });
  const choices = [
    ['played', t('replay.afterPlayed')],
    ['better', t('replay.afterBetter')],
  ];
  return h(
    'section',
    { ref: controls, class: 'transport line-controls', 'aria-label': t('replay.bothLines') },
    h(Segments, {
      label: t('replay.bothLines'),
      value: role,
      choices,
      onChoose: (to) => start(/** @type {Role} */ (to)),
    }),
    h(
      'div',
      { class: 'steps' },
      h(IconButton, { icon: 'back', label: t('replay.previousMove'), onClick: () => go(shown - 1) }),
      h(IconButton, {
        icon: playing ? 'pause' : 'play',
        label: playing ? t('replay.pause') : t('replay.play'),
        onClick: toggle,
      }),
      h(IconButton, { icon: 'forward', label: t('replay.nextMove'), onClick: () => go(shown + 1) }),
      h('p', { class: 'line-result', role: 'status' }, position.turn === NOBODY ? result : t('replay.bestPlay')),
      h(Button, { kind: 'quiet', onClick: stop }, t('replay.backToGame')),
    ),
  );
}

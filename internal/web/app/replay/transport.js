// Moving through a game: buttons, slider, keys, autoplay and the address bar.
/** @import { Play } from '../board/position.js' */
/** @import { Replay } from './page.js' */
import { h } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { clamp } from '../board/geometry.js';
import { useKeys } from '../board/keys.js';
import { t } from '../core/text.js';
import { IconButton } from '../ui/icons.js';
import { announce } from '../ui/notices.js';
import { useFragment } from './address.js';
import { usePlayback } from './playback.js';
import { moveText } from './wording.js';

/**
 * Returns how many moves are shown, which the address names after a #, and what changes that.
 * @param {number} last
 * @returns {[ply: number, go: (ply: number) => void]}
 */
export function usePly(last) {
  const linked = () => (/^#\d+$/.test(location.hash) ? Math.min(Number(location.hash.slice(1)), last) : last);
  const [ply, setPly] = useState(linked);
  useFragment(`${ply}`, () => setPly(linked()));
  return [ply, (to) => setPly(clamp(to, 0, last))];
}

/**
 * Returns the nearest ply in a direction at which the turn has just passed.
 * @param {Play[]} plays
 * @param {number} ply
 * @param {1 | -1} step
 */
function turnFrom(plays, ply, step) {
  let to = ply + step;
  while (to > 0 && to < plays.length && plays[to - 1].seat === plays[to].seat) to += step;
  return to;
}

/** @param {{replay: Replay, deciding: number[]}} props */
export function Transport({ replay, deciding }) {
  const { ply, last, end, go } = replay;
  // Autoplay holds the ply that it last went to, so that any other way of moving stops it.
  const [autoPly, setAutoPly] = useState(-1);
  const playing = autoPly === ply && ply < last;
  const playFrom = (/** @type {number} */ to) => {
    go(to);
    setAutoPly(to);
  };
  usePlayback(end.plays, ply, playing, playFrom);
  useEffect(() => {
    if (!playing) setAutoPly(-1);
  }, [playing]);

  const toggle = () => (playing ? setAutoPly(-1) : playFrom(ply === last ? 0 : ply));
  const to = (/** @type {number | undefined} */ target) => () => {
    if (target === undefined) return;
    go(target);
    announce(moveText(replay, clamp(target, 0, last)));
  };
  const [turnBack, turnOn] = [to(turnFrom(end.plays, ply, -1)), to(turnFrom(end.plays, ply, 1))];
  useKeys({
    arrowleft: to(ply - 1),
    arrowright: to(ply + 1),
    'shift+arrowleft': turnBack,
    'shift+arrowright': turnOn,
    home: to(0),
    end: to(last),
    ' ': toggle,
    n: to(deciding.find((at) => at > ply) ?? deciding[0]),
    p: to(deciding.findLast((at) => at < ply) ?? deciding.at(-1)),
  });

  const onInput = (/** @type {Event} */ event) => go(Number(/** @type {HTMLInputElement} */ (event.target).value));
  return h(
    'section',
    { class: 'transport', 'aria-label': t('replay.controls') },
    h('input', {
      type: 'range',
      min: 0,
      max: last,
      value: ply,
      'aria-label': t('replay.slider'),
      'aria-valuetext': moveText(replay, ply),
      onInput,
    }),
    h(
      'div',
      { class: 'steps' },
      h(IconButton, { icon: 'first', label: t('replay.start'), onClick: to(0) }),
      h(IconButton, { icon: 'rewind', label: t('replay.previousTurn'), onClick: turnBack }),
      h(IconButton, { icon: 'back', label: t('replay.previousMove'), onClick: to(ply - 1) }),
      h(IconButton, {
        icon: playing ? 'pause' : 'play',
        label: playing ? t('replay.pause') : t('replay.play'),
        onClick: toggle,
      }),
      h(IconButton, { icon: 'forward', label: t('replay.nextMove'), onClick: to(ply + 1) }),
      h(IconButton, { icon: 'skip', label: t('replay.nextTurn'), onClick: turnOn }),
      h(IconButton, { icon: 'last', label: t('replay.end'), onClick: to(last) }),
      h('span', { class: 'counter' }, h('b', null, ply), ` / ${last}`),
    ),
  );
}

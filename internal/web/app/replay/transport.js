// Moving through a game: buttons, slider, keys, autoplay and the address bar.
/** @import { Play } from '../board/position.js' */
/** @import { Study } from './page.js' */
import { h } from 'preact';
import { useEffect, useLayoutEffect, useState } from 'preact/hooks';
import { clamp, edgeText } from '../board/geometry.js';
import { navigate } from '../core/router.js';
import { count } from '../core/words.js';
import { IconButton } from '../ui/icons.js';
import { announce } from '../ui/notices.js';

const AUTOPLAY_MS = 750;
const AUTOPLAY_CAPTURE_MS = 320;

/** Browsers limit how often the address may change, so it follows once the stepping pauses. */
const ADDRESS_MS = 350;

/**
 * Returns how many moves are shown, which the address names after a #, and what changes that.
 * @param {number} last
 * @returns {[ply: number, go: (ply: number) => void]}
 */
export function usePly(last) {
  const linked = () => (/^#\d+$/.test(location.hash) ? Math.min(Number(location.hash.slice(1)), last) : last);
  const [ply, setPly] = useState(linked);
  useLayoutEffect(() => {
    const follow = () => setPly(linked());
    addEventListener('hashchange', follow);
    return () => removeEventListener('hashchange', follow);
  }, [last]);
  useLayoutEffect(() => {
    const { pathname } = location;
    const name = () => location.pathname === pathname && navigate(`${pathname}#${ply}`, { replace: true });
    const timer = ply === linked() ? 0 : setTimeout(name, ADDRESS_MS);
    return () => clearTimeout(timer);
  }, [ply]);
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

/**
 * @param {Study} study
 * @param {number} ply
 */
export function describeMove({ end, names, last }, ply) {
  const play = end.plays[ply - 1];
  if (!play) return 'The start';
  const took = play.boxes.length > 0 ? ` and took ${count(play.boxes.length, 'box', 'boxes')}` : '';
  return `Move ${ply} of ${last}: ${names[play.seat]} drew ${edgeText(end, play.edge)}${took}`;
}

/** @param {{study: Study, deciding: number[]}} props */
export function Transport({ study, deciding }) {
  const { ply, last, end, go } = study;
  // Autoplay holds the ply that it last went to, so that any other way of moving stops it.
  const [autoPly, setAutoPly] = useState(-1);
  const playing = autoPly === ply && ply < last;
  const playFrom = (/** @type {number} */ to) => {
    go(to);
    setAutoPly(to);
  };
  useEffect(() => {
    if (!playing) return setAutoPly(-1);
    const timer = setTimeout(playFrom, end.plays[ply].boxes.length > 0 ? AUTOPLAY_CAPTURE_MS : AUTOPLAY_MS, ply + 1);
    return () => clearTimeout(timer);
  }, [playing, ply]);

  const toggle = () => (playing ? setAutoPly(-1) : playFrom(ply === last ? 0 : ply));
  const to = (/** @type {number | undefined} */ target) => () => {
    if (target === undefined) return;
    go(target);
    announce(describeMove(study, clamp(target, 0, last)));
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
    { class: 'transport', 'aria-label': 'Replay controls' },
    h('input', {
      type: 'range',
      min: 0,
      max: last,
      value: ply,
      'aria-label': 'Move',
      'aria-valuetext': describeMove(study, ply),
      onInput,
    }),
    h(
      'div',
      { class: 'steps' },
      h(IconButton, { icon: 'first', label: 'Start', onClick: to(0) }),
      h(IconButton, { icon: 'rewind', label: 'Previous turn', onClick: turnBack }),
      h(IconButton, { icon: 'back', label: 'Previous move', onClick: to(ply - 1) }),
      h(IconButton, { icon: playing ? 'pause' : 'play', label: playing ? 'Pause' : 'Play', onClick: toggle }),
      h(IconButton, { icon: 'forward', label: 'Next move', onClick: to(ply + 1) }),
      h(IconButton, { icon: 'skip', label: 'Next turn', onClick: turnOn }),
      h(IconButton, { icon: 'last', label: 'End', onClick: to(last) }),
      h('span', { class: 'counter' }, h('b', null, ply), ` / ${last}`),
    ),
  );
}

/**
 * Answers keys anywhere on the page, unless they mean something to what has the focus.
 * @param {Record<string, (() => void) | undefined>} actions
 */
function useKeys(actions) {
  useLayoutEffect(() => {
    const onKey = (/** @type {KeyboardEvent} */ event) => {
      const name = (event.shiftKey && event.key.length > 1 ? 'shift+' : '') + event.key.toLowerCase();
      const claimants = name === ' ' ? 'dialog, button, summary, [type=checkbox]' : 'dialog';
      const claimed = event.target instanceof Element && event.target.closest(claimants);
      if (!actions[name] || claimed || event.ctrlKey || event.metaKey || event.altKey) return;
      event.preventDefault();
      actions[name]();
    };
    addEventListener('keydown', onKey);
    return () => removeEventListener('keydown', onKey);
  });
}

// What the tournament's page and its wall both show.
/** @import { Refusal } from '../core/api.js' */
/** @import { LiveRoom } from './feed.js' */
/** @import { Pairing, Standing, Tournament } from '../core/wire.js' */
import { h } from 'preact';
import { useLayoutEffect, useMemo, useRef } from 'preact/hooks';
import { positionAt } from '../board/position.js';
import { Thumbnail } from '../board/thumbnail.js';
import { t } from '../core/text.js';
import { useCountdown } from '../room/timers.js';
import { ClassHint } from '../ui/class-hint.js';
import { errorText } from '../ui/notices.js';
import { Notice, Page } from '../ui/page.js';
import { clockFace, namesOf, pointsText, resultMark } from './words.js';

/** A start that is further off is shown only as a date. */
const NEAR_MS = 60 * 60_000;

/**
 * Stands in for a tournament that has not arrived.
 * @param {{code: string, failed?: Refusal, lost?: boolean}} props code is '' if the address has none
 */
export function Missing({ code, failed, lost }) {
  if (code && !failed) return lost ? h(Notice, { title: t('app.reconnecting') }) : h(Page, { layout: 'notice' });
  return h(
    Notice,
    { title: t('event.missing'), text: failed ? errorText(failed) : t('event.notACode') },
    h('a', { class: 'button primary', href: 't' }, t('app.tournaments')),
    failed?.code === 'not_found' && h(ClassHint, null),
  );
}

/**
 * Counts down to the start, the next round or the arena's end. A pause stops it.
 * @param {{tournament: Tournament, skew: number}} props
 */
export function Countdown({ tournament: { status, startsAt, nextRoundAt, endsAt, pausedAt }, skew }) {
  const until = status === 'waiting' ? startsAt : (nextRoundAt ?? endsAt);
  const ms = until ? Date.parse(until) - (pausedAt ? Date.parse(pausedAt) : Date.now() + skew) : 0;
  const left = useCountdown(ms, performance.now(), Boolean(until) && !pausedAt);
  if (!until || (status === 'waiting' && (left > NEAR_MS || left === 0))) return null;
  const label = nextRoundAt ? t('event.nextRoundIn') : endsAt ? t('event.timeLeft') : t('event.beginsIn');
  return h(Timer, { label, left });
}

/** @param {{label: string, left: number}} props */
export function Timer({ label, left }) {
  return h('p', { class: 'time-left', role: 'timer' }, h('span', null, label), ' ', h('strong', null, clockFace(left)));
}

/** The sizes that a long name tries in turn, as shares of the usual one. Any but the first has room for two lines. */
const NAME_SIZES = [1, 0.72, 0.6, 0.5, 0.4];

/**
 * A name that is never cut, since its end may be all that tells it from another. It shrinks and wraps instead.
 * @param {{name: string}} props
 */
export function WholeName({ name }) {
  const box = useRef(/** @type {HTMLSpanElement | null} */ (null));
  useLayoutEffect(() => {
    const outer = /** @type {HTMLElement} */ (box.current);
    const text = /** @type {HTMLElement} */ (outer.firstElementChild);
    const fits = (/** @type {number} */ size) => {
      text.style.fontSize = `${size}em`;
      return text.offsetHeight <= outer.clientHeight;
    };
    const observer = new ResizeObserver(() => NAME_SIZES.some(fits));
    observer.observe(outer);
    return () => observer.disconnect();
  }, [name]);
  return h('span', { class: 'whole-name', ref: box }, h('bdi', null, name));
}

/**
 * A game's live board, over its players and their boxes.
 * @param {{game: Pairing, room?: LiveRoom}} props
 */
export function MiniBoard({ game, room }) {
  const position = useMemo(() => room && positionAt(room), [room]);
  const [first, second] = namesOf(game);
  const players = [first, second].map((name, seat) =>
    h(
      'span',
      { class: `mini-player seat-${seat}${game.winners.includes(game.players[seat]) ? ' won' : ''}` },
      h(WholeName, { name }),
      h('b', null, room?.scores[seat] ?? 0),
    ),
  );
  return h(
    'figure',
    { class: `mini-board ${game.status}` },
    h('div', null, position && h(Thumbnail, { position, label: t('event.versus', { first, second }) })),
    h('figcaption', null, players),
  );
}

/**
 * Reports whether any game has counted. Until one has, the order of the standings is nobody's doing.
 * @param {Standing[]} standings
 */
export const anyPlayed = (standings) => standings.some(({ wins, draws, losses }) => wins + draws + losses > 0);

/** @param {string} name */
const longestWord = (name) => Math.max(...name.split(/\s|(?<=-)/).map((word) => word.length));

/** @param {{standings: Standing[]}} props */
export function Podium({ standings }) {
  if (!anyPlayed(standings)) return null;
  const steps = standings
    .slice(0, 3)
    .map(({ player, name, rank, points }) =>
      h(
        'li',
        { key: player, class: `step-${rank}` },
        h('bdi', { style: { '--letters': longestWord(name) } }, name),
        h('span', null, t('event.points', { count: points, points: pointsText(points) })),
        h('strong', null, rank),
      ),
    );
  return h('ol', { class: 'podium', 'aria-label': t('event.podium') }, steps);
}

/** @param {Pairing} game */
export function pairingLine(game) {
  const [first, second] = namesOf(game).map((name) => h('bdi', null, name));
  return h('li', { key: game.room }, h('a', { href: `r/${game.room}` }, first, h('b', null, resultMark(game)), second));
}

/** @import { RatingPoint, Ratings } from '../core/wire.js' */
import { h } from 'preact';
import { useState } from 'preact/hooks';
import { t } from '../core/text.js';
import { dateText, facts } from '../core/words.js';

const STEPS = [25, 50, 100, 200, 500, 1000, 2000]; // between grid lines
const MOST_BANDS = 4;

/** @returns {[keyof Ratings, string][]} */
export const ratingKinds = () => [
  ['live', t('profile.live')],
  ['slow', t('profile.slow')],
  ['bots', t('profile.bots')],
];

/**
 * A rating after each game. Games are evenly spaced, since they come in bursts.
 * @param {{points: RatingPoint[]}} props at least two
 */
export function RatingGraph({ points }) {
  const [pointed, setPointed] = useState(-1);
  const values = points.map(({ value }) => value);
  const [lowest, highest, last] = [Math.min(...values), Math.max(...values), values.length - 1];
  const step = STEPS.find((one) => highest - lowest <= one * MOST_BANDS) ?? 5000;
  const [bottom, top] = [(Math.ceil(lowest / step) - 1) * step, (Math.floor(highest / step) + 1) * step];
  const x = (/** @type {number} */ i) => (100 * i) / last;
  const y = (/** @type {number} */ value) => (100 * (top - value)) / (top - bottom);
  const line = values.map((value, i) => `${x(i)},${y(value)}`).join(' ');
  const marked = pointed in values ? pointed : last;

  const follow = (/** @type {PointerEvent} */ { currentTarget, clientX }) => {
    const { left, width } = /** @type {Element} */ (currentTarget).getBoundingClientRect();
    setPointed(Math.round(last * Math.min(1, Math.max(0, (clientX - left) / width))));
  };
  const grid = Array.from({ length: (top - bottom) / step + 1 }, (_, i) => {
    const level = `${y(bottom + i * step)}%`;
    return [h('line', { x2: '100%', y1: level, y2: level }), h('text', { x: -8, y: level }, bottom + i * step)];
  });
  const label = t('profile.graph', { first: values[0], last: values[last], lowest, highest });
  const handlers = { onPointerDown: follow, onPointerMove: follow, onPointerLeave: () => setPointed(-1) };
  return h(
    'div',
    { class: 'rating-graph' },
    h(
      'svg',
      { role: 'img', 'aria-label': label, ...handlers },
      grid,
      h(
        'svg',
        { viewBox: '0 0 100 100', preserveAspectRatio: 'none' },
        h('polygon', { points: `0,100 ${line} 100,100` }),
        h('polyline', { points: line }),
      ),
      h('circle', { cx: `${x(marked)}%`, cy: `${y(values[marked])}%`, r: 4.5 }),
    ),
    h(
      'div',
      { class: 'card-title' },
      h('small', { dir: document.dir }, dateText(points[0].at)),
      h('small', { dir: document.dir }, facts(dateText(points[marked].at), `${values[marked]}`)),
    ),
  );
}

// Graphs of a whole game. The x axis is the ply, and the plot is stretched to fit.
/** @import { ComponentChildren } from 'preact' */
/** @import { Replay } from './page.js' */
/** @import { Review } from './review.js' */
import { h } from 'preact';
import { useMemo } from 'preact/hooks';
import { t } from '../core/text.js';
import { scoreText } from '../core/words.js';
import { firstProved, notablePlies } from './review.js';

/** The part of the plot's height that its values may fill. */
const FILLED = 0.94;

const FLAG_PX = 19;

/** @param {number} share */
const percent = (share) => `${100 * share}%`;

/**
 * @param {object} props
 * @param {Replay} props.replay
 * @param {string} props.title
 * @param {string} props.description what it shows, for someone who cannot see it
 * @param {ComponentChildren} props.legend
 * @param {ComponentChildren} [props.children]
 */
function Plot({ replay: { ply, last, go }, title, description, legend, children }) {
  const seek = (/** @type {PointerEvent} */ event) => {
    if (event.buttons !== 1) return;
    const { left, width } = /** @type {Element} */ (event.currentTarget).getBoundingClientRect();
    go(Math.round(((event.clientX - left) / width) * last));
  };
  return h(
    'section',
    { class: 'graph' },
    h('div', { class: 'graph-title' }, h('h2', null, title), h('ul', { class: 'legend' }, legend)),
    h(
      'div',
      { class: 'plot', role: 'img', 'aria-label': description, onPointerDown: seek, onPointerMove: seek },
      children,
      h('i', { class: 'now', style: { left: percent(ply / (last || 1)) } }),
    ),
  );
}

/**
 * @param {string} kind
 * @param {string} text
 */
const key = (kind, text) => h('li', null, h('i', { class: `key ${kind}` }), h('bdi', null, text));

/** @param {{replay: Replay, review: Review}} props */
export function MarginGraph({ replay, review }) {
  const { last, names } = replay;
  const from = firstProved(review, last);
  const curves = useMemo(() => h(MarginCurves, { review, last, names }), [review]);
  const weighed = [...review.chances.keys()].some((ply) => ply < from);
  return h(
    Plot,
    {
      replay,
      title: t('replay.marginGraph'),
      description: from > last ? t('replay.graphUnproved') : t('replay.graphProved', { move: from }),
      legend: [
        key('proved', t('replay.proved')),
        weighed && key('estimated', t('replay.chance')),
        [...review.control.keys()].some((ply) => ply < from) && key('control', t('replay.control')),
        from > 0 && !review.chances.has(0) && key('unknown', t('replay.notKnown')),
      ],
    },
    curves,
  );
}

/** @param {{review: Review, last: number, names: string[]}} props */
function MarginCurves({ review, last, names }) {
  const [from, span] = [firstProved(review, last), last || 1];
  const proofs = [...review.proofs.values()].sort((a, b) => a.ply - b.ply);
  const chances = [...review.chances].filter(([ply]) => ply < from).sort(([a], [b]) => a - b);
  const most = Math.max(4, ...proofs.map(({ margin }) => Math.abs(margin)));
  const y = (/** @type {number} */ margin) => 0.5 - (margin / most) * (FILLED / 2);

  // Each position's step reaches half a move to either side.
  const steps = (/** @type {(margin: number) => number} */ part) =>
    proofs.map(({ ply, margin }) => `V${y(part(margin))}H${Math.min(ply + 0.5, span)}`).join('');
  const start = Math.max(from - 0.5, 0);
  const area = (/** @type {number} */ seat, /** @type {typeof Math.max} */ pick) =>
    h('path', { class: `area seat-${seat}`, d: `M${start} .5${steps((margin) => pick(margin, 0))}V.5Z` });
  // Control is a strip along its holder's side of the plot, since it has no size.
  const held = [0, 1].map((seat) => {
    const plies = [...review.control].flatMap(([ply, holder]) => (holder === seat && ply < from ? [ply] : []));
    const d = plies.map((ply) => `M${Math.max(ply - 0.5, 0)} ${seat}H${ply + 0.5}`).join('');
    return d && h('path', { class: `held seat-${seat}`, d });
  });
  // A flag moves left if the next one would cover it.
  const flags = notablePlies(review).map((ply, i, all) => {
    const places = all.slice(i).map((later, gap) => `${percent(later / span)} - ${gap * FLAG_PX}px`);
    return h('b', { key: ply, class: 'turning', style: { left: `min(${places.join(', ')})` } }, i + 1);
  });
  return [
    from > 0 &&
      h('div', {
        class: `unproved${review.done || review.failure ? '' : ' working'}`,
        style: { width: percent(Math.min(start / span, 1)) },
      }),
    h(
      'svg',
      { viewBox: `0 0 ${span} 1`, preserveAspectRatio: 'none' },
      h('path', { class: 'axis', d: `M0 .5H${span}` }),
      h('polyline', {
        class: 'guess',
        points: chances.map(([ply, chance]) => `${ply},${0.5 + (0.5 - chance) * FILLED}`).join(' '),
      }),
      held,
      proofs.length > 0 && [
        area(0, Math.max),
        area(1, Math.min),
        h('path', { class: 'proof', d: `M${start} ${y(proofs[0].margin)}${steps((margin) => margin)}` }),
      ],
    ),
    names.map((name, seat) => h('span', { class: `side seat-${seat}` }, h('bdi', null, name))),
    flags,
  ];
}

/** @param {{replay: Replay}} props */
export function ScoreGraph({ replay }) {
  const { names, last, end } = replay;
  const curves = useMemo(() => {
    const most = Math.max(1, ...end.scores);
    const y = (/** @type {number} */ score) => (1 + FILLED) / 2 - (score / most) * FILLED;
    const lines = names.map((_, seat) => {
      let score = 0;
      const rises = end.plays.map((play, ply) => {
        if (play.seat !== seat || play.boxes.length === 0) return '';
        score += play.boxes.length;
        return `H${ply}L${ply + 1} ${y(score)}`;
      });
      return h('path', { class: `tally seat-${seat}`, d: `M0 ${y(0)}${rises.join('')}H${last}` });
    });
    return [
      h('svg', { viewBox: `0 0 ${last || 1} 1`, preserveAspectRatio: 'none' }, lines),
      h('span', { class: 'side' }, most),
    ];
  }, [end]);
  const description = t('replay.graphScores', { scores: names.map((name, seat) => scoreText(name, end.scores[seat])) });
  const legend = names.map((name, seat) => key(`score-key seat-${seat}`, name));
  return h(Plot, { replay, title: t('replay.scoreGraph'), description, legend }, curves);
}

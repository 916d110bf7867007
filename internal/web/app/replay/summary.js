// What each side can take from a game.
/** @import { Replay } from './page.js' */
/** @import { ReviewSummary, Takeaway } from '../core/wire.js' */
import { h } from 'preact';
import { said, t } from '../core/text.js';
import { LessonLink } from '../learn/course.js';
import { sentenceText } from './wording.js';

/**
 * Returns the seats that a review is to teach: the people's, or the bots' if nobody else played.
 * @param {Replay} replay
 */
export function learners({ room }) {
  const people = [0, 1].filter((seat) => !room.seats[seat].bot);
  return people.length > 0 ? people : [0, 1];
}

/** @param {{replay: Replay, seat: number}} props */
const Practise = ({ replay: { room }, seat }) =>
  h('a', { href: `r/${room.code}/${room.game}/mistakes#${seat}` }, t('replay.practise'));

/**
 * The one thing for a seat to learn.
 * @param {{replay: Replay, takeaway: Takeaway, seat: number, practise: boolean, told?: number}} props
 *   told is the ply that the story beside it already leads to
 */
export function OneThing({ replay, takeaway, seat, practise, told }) {
  const { ply, lesson, rule, level } = takeaway;
  const title =
    learners(replay).length > 1 ? t('replay.takeawayFor', { name: replay.names[seat] }) : t('replay.takeaway');
  const see = h('button', { type: 'button', onClick: () => replay.show(ply) }, t('replay.seeMove', { move: ply + 1 }));
  return h(
    'div',
    { class: 'takeaway' },
    h('h3', null, title),
    h('p', null, sentenceText(takeaway)),
    rule && h('p', { class: 'muted' }, said(rule, '')),
    level && h('p', { class: 'muted' }, t('replay.levelAvoids', { level })),
    h(
      'p',
      { class: 'links' },
      h(LessonLink, { id: lesson }),
      ply !== told && ply < replay.last && see,
      practise && h(Practise, { replay, seat }),
    ),
  );
}

/** @param {{replay: Replay, summary: ReviewSummary}} props */
export function Accuracy({ replay, summary }) {
  const { names } = replay;
  const sides = summary.seats.map(({ proved, best, practice }, seat) =>
    h(
      'li',
      { class: `seat-${seat}` },
      h(
        'p',
        null,
        h('bdi', { class: 'name' }, names[seat]),
        h('small', null, proved > 0 ? t('replay.bestOf', { best, count: proved }) : t('replay.noneOfTheirs')),
      ),
      proved > 0 && h('div', { class: 'shares' }, h('i', { style: { width: `${(100 * best) / proved}%` } })),
      practice.length > 0 && learners(replay).includes(seat) && h(Practise, { replay, seat }),
    ),
  );
  return h('section', { class: 'card accuracy' }, h('h2', null, t('replay.accuracy')), h('ul', null, sides));
}

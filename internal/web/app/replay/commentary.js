// The card beside a replay's board: the game's story at its end, and the position's anywhere else.
/** @import { Replay } from './page.js' */
/** @import { Proof } from '../core/wire.js' */
/** @import { Review } from './review.js' */
import { h } from 'preact';
import { edgeText } from '../board/geometry.js';
import { NOBODY } from '../board/position.js';
import { openRoom } from '../core/api.js';
import { rich, t } from '../core/text.js';
import { LessonLink } from '../learn/course.js';
import { Button } from '../ui/controls.js';
import { mistakeAt, swingAt } from './review.js';
import { Conclusion } from './story.js';
import { Verdict } from './verdict.js';
import { damageText, isInherited, moverName, sentenceText } from './wording.js';

/** @param {{replay: Replay, review?: Review, numbered: boolean, showLines: () => void}} props */
export function Commentary({ replay, review, numbered, showLines }) {
  const { ply, last, position, names } = replay;
  const pending = review?.done || review?.failure ? t('replay.notProved') : t('replay.notReached');
  return h(
    'section',
    { class: 'card commentary' },
    h(
      'div',
      { class: 'stack tight', 'aria-live': 'polite' },
      !review && [h('h2', null, turnText(replay)), h(Authorship, { replay })],
      review && (ply === last ? h(Conclusion, { replay, review }) : h(Comment, { replay, review, numbered })),
      review &&
        position.turn !== NOBODY &&
        h(Verdict, {
          names,
          proved: review.proofs.get(ply)?.margin,
          chance: review.chances.get(ply),
          control: review.control.get(ply),
          pending,
        }),
    ),
    review?.proofs.get(ply)?.mistake?.lines &&
      h(Button, { kind: 'primary', onClick: showLines }, t('replay.showLines')),
    position.turn !== NOBODY && !replay.live && h(TryAgain, { replay }),
  );
}

/** @param {Replay} replay */
const turnText = ({ position, names }) =>
  position.turn === NOBODY ? t('replay.finalPosition') : t('replay.toMove', { name: names[position.turn] });

/** @param {{replay: Replay, review: Review, numbered: boolean}} props */
function Comment({ replay, review, numbered }) {
  const { ply, end, names } = replay;
  const [{ seat, edge }, proof] = [end.plays[ply], review.proofs.get(ply)];
  const [before, after] = swingAt(review, ply);
  const eyebrow = h('p', { class: 'eyebrow' }, t('replay.nextIs', { move: ply + 1 }));
  const numbers = numbered && proof?.edges && h('small', null, t('replay.numbersMean', { name: names[seat] }));
  const inherited = isInherited(replay, ply);
  const mistake = mistakeAt(review, ply);
  if (!mistake && (!proof || inherited || before === after)) {
    const remark =
      proof && !inherited ? h('p', null, praise(moverName(replay, ply), proof)) : h(Authorship, { replay });
    return [eyebrow, h('h2', null, turnText(replay)), remark, numbers];
  }
  const move = (/** @type {string} */ role, /** @type {string} */ label, /** @type {number} */ id) =>
    h('li', null, h('i', { class: `key ${role}` }), h('b', null, label), edgeText(end, id));
  return [
    eyebrow,
    h('h2', null, damageText(replay, review, ply)),
    mistake && [
      h('p', { class: 'why' }, sentenceText(mistake)),
      h(
        'ul',
        { class: 'legend' },
        move('played', t('replay.played'), edge),
        move('better', t('replay.better'), mistake.better),
      ),
      mistake.level && h('small', null, t('replay.levelAvoids', { level: mistake.level })),
      mistake.lesson && h(LessonLink, { id: mistake.lesson }),
    ],
    numbers,
  ];
}

/**
 * Says so if the player on turn did not choose the next move.
 * @param {{replay: Replay}} props
 */
function Authorship({ replay }) {
  const { room, ply, names, position } = replay;
  if (isInherited(replay, ply)) return h('p', null, t('replay.inherited'));
  return room.standInPlies.includes(ply) && h('p', null, t('replay.byStandIn', { name: names[position.turn] }));
}

/**
 * Says how much it took to play a move that lost nothing.
 * @param {string} name
 * @param {Proof} proof
 */
function praise(name, { edges = {} }) {
  const [best, ...others] = Object.values(edges).sort((a, b) => b - a);
  if (best === undefined) return t('replay.playedBest', { name });
  if (others.every((margin) => margin === best)) return t('replay.allEqual');
  if (others[0] === best) return t('replay.playedOneOfBest', { name });
  return best > 0 && others[0] <= 0 ? t('replay.foundOnlyWin', { name }) : t('replay.foundOnlyBest', { name });
}

/** @param {{replay: Replay}} props */
function TryAgain({ replay: { room, position, names, ply } }) {
  // Someone who played only bots wants their own seat back; anyone else takes the move.
  const people = room.seats.flatMap((seat, i) => (seat.bot ? [] : [i]));
  const mine = people.length === 1 ? people[0] : position.turn;
  const { cols, rows, first, drawn, moves } = room;
  const seats = room.seats.map((_, seat) => (seat === mine ? 'open' : 'master'));
  const onClick = () => openRoom({ cols, rows, seats, position: { first, drawn, moves: moves.slice(0, ply) } });
  return h(
    'div',
    { class: 'try-again' },
    h(Button, { onClick }, t('replay.tryAgain')),
    h('small', null, rich('replay.tryAgainAs', { name: h('bdi', null, names[mine]) })),
  );
}

// What the review has to say, in words.
/** @import { Study } from './page.js' */
/** @import { Proof, Review } from './review.js' */
import { h } from 'preact';
import { edgeText } from '../board/geometry.js';
import { NOBODY } from '../board/position.js';
import { openRoom } from '../core/api.js';
import { count } from '../core/words.js';
import { Button } from '../ui/controls.js';
import { PRINCIPLES } from './principles.js';
import { firstProved, lastTurningPoint, swingAt, winnerClass } from './review.js';

/**
 * Words a margin of seat 0's.
 * @param {string[]} names
 * @param {number} margin
 */
const byWhom = (names, margin) => (margin === 0 ? 'a tie' : `${names[margin > 0 ? 0 : 1]} by ${Math.abs(margin)}`);

/**
 * Says what the move at a ply did to its player's prospects.
 * @param {Study} study
 * @param {Review} review
 * @param {number} ply
 */
function damage({ end }, review, ply) {
  const [before, after] = swingAt(review, ply).map((margin) => (end.plays[ply].seat === 0 ? margin : -margin));
  if (before > 0 && after <= 0) return after < 0 ? 'turned a win into a loss' : 'turned a win into a tie';
  if (before === 0) return 'turned a tie into a loss';
  return `dropped ${count((before - after) / 2, 'box', 'boxes')}`;
}

/**
 * Shows the position before a deciding move, and brings the board into view.
 * @param {Study} study
 * @param {number} ply
 */
function show(study, ply) {
  study.go(ply);
  document.querySelector('.stage')?.scrollIntoView({ block: 'nearest' });
}

/**
 * The card beside the board: the game's story at its end, and the position's anywhere else.
 * @param {{study: Study, review?: Review, numbered: boolean}} props
 */
export function Lesson({ study, review, numbered }) {
  const { ply, last, position } = study;
  const telling = /** @type {typeof Comment} */ (ply === last ? Story : Comment);
  return h(
    'section',
    { class: 'card lesson' },
    h(
      'div',
      { class: 'stack tight', 'aria-live': 'polite' },
      review ? h(telling, { study, review, numbered }) : h('h2', null, turnText(study)),
      review && position.turn !== NOBODY && h(Verdict, { study, review }),
    ),
    review && ply === last && h(ShowTurningPoint, { study, review }),
    position.turn !== NOBODY && !study.live && h(TryAgain, { study, urged: Boolean(review?.proofs.get(ply)?.mistake) }),
  );
}

/** @param {Study} study */
const turnText = ({ position, names }) =>
  position.turn === NOBODY ? 'The final position' : `${names[position.turn]} to move`;

/** @param {{study: Study, review: Review}} props */
function Story({ study, review }) {
  const { last, names, end } = study;
  const [from, turning] = [firstProved(review, last), lastTurningPoint(review, last)];
  const say = (/** @type {string} */ title, /** @type {string} */ text) => [h('h2', null, title), h('p', null, text)];
  if (turning >= 0) {
    const title = `${end.turn === NOBODY ? 'Decided' : 'The game last turned'} at move ${turning + 1}`;
    const mistake = review.proofs.get(turning)?.mistake;
    const principle = mistake && PRINCIPLES[mistake.kind];
    return [
      say(title, `${names[end.plays[turning].seat]} ${damage(study, review, turning)}. ${mistake?.text ?? ''}`),
      principle && h('p', { class: 'principle' }, principle),
    ];
  }
  if (last === 0) return say('Nothing to review', 'No move was made.');
  if (review.failure) return say('The review stopped short', 'You can still step through the game.');
  if (!review.done) return say('Looking for the turning point…', 'The review works back from the last move.');
  if (from >= last)
    return say('Too open to prove', 'So much of the board was free that the review could prove none of the moves.');

  const margin = review.proofs.get(from)?.margin ?? 0;
  const ahead = margin === 0 ? 'It was a tie with best play' : `${names[margin > 0 ? 0 : 1]} had a forced win`;
  if (from === 0) return say('No turning point', `${ahead} from the start, and no move changed that.`);
  return say(
    `Settled by move ${from}`,
    `${ahead} by then, and no later move changed that. Earlier positions are too open to prove.`,
  );
}

/** @param {{study: Study, review: Review}} props */
function ShowTurningPoint({ study, review }) {
  const turning = lastTurningPoint(review, study.last);
  return turning >= 0 && h(Button, { kind: 'primary', onClick: () => show(study, turning) }, 'Show me');
}

/** @param {{study: Study, review: Review, numbered: boolean}} props */
function Comment({ study, review, numbered }) {
  const { ply, end, names } = study;
  const [{ seat, edge }, proof] = [end.plays[ply], review.proofs.get(ply)];
  const [before, after] = swingAt(review, ply);
  const eyebrow = h('p', { class: 'eyebrow' }, `Next: move ${ply + 1}`);
  const numbers =
    numbered && proof?.edges && h('small', null, `Each number is ${names[seat]}’s final margin after that edge.`);
  if (!proof || before === after) {
    return [eyebrow, h('h2', null, turnText(study)), proof && h('p', null, praise(names[seat], proof)), numbers];
  }
  const move = (/** @type {string} */ role, /** @type {string} */ label, /** @type {number} */ id) =>
    h('li', null, h('i', { class: `key ${role}` }), h('span', null, h('b', null, label), ` ${edgeText(end, id)}`));
  return [
    eyebrow,
    h('h2', null, `${names[seat]} ${damage(study, review, ply)}`),
    proof.mistake && [
      h('p', { class: 'why' }, proof.mistake.text),
      h('ul', { class: 'legend' }, move('played', 'Played', edge), move('better', 'Better', proof.mistake.better)),
    ],
    numbers,
  ];
}

/**
 * Says how much it took to play a move that lost nothing.
 * @param {string} name
 * @param {Proof} proof
 */
function praise(name, { edges = {} }) {
  const [best, ...others] = Object.values(edges).sort((a, b) => b - a);
  if (best === undefined) return `${name} went on to play a best move.`;
  if (others.every((margin) => margin === best)) return 'No move is better than another here.';
  if (others[0] === best) return `${name} went on to play one of the best moves.`;
  return `${name} went on to find the only ${best > 0 && others[0] <= 0 ? 'winning' : 'best'} move.`;
}

/** @param {{study: Study, review: Review}} props */
function Verdict({ study: { ply, names }, review }) {
  const [proof, estimate] = [review.proofs.get(ply), review.estimates.get(ply)];
  const say = (/** @type {string} */ kind, /** @type {string} */ label, /** @type {string} */ text) =>
    h('p', { class: `verdict ${kind}` }, h('b', null, label), h('span', null, text));
  if (proof)
    return say(`proved ${winnerClass(proof.margin)}`, 'Proved', `With best play:  ${byWhom(names, proof.margin)}`);
  if (estimate === undefined)
    return say(
      'unknown',
      'Not known',
      review.done || review.failure ? 'This position is not proved' : 'The review has not reached this far',
    );
  const guess =
    Math.abs(estimate) < 1
      ? 'about even'
      : `about ${byWhom(names, Math.round(Math.abs(estimate)) * Math.sign(estimate))}`;
  return say('estimated', 'Estimate', `When bots play it out:  ${guess}`);
}

/** @param {{study: Study, urged: boolean}} props */
function TryAgain({ study: { room, position, names, ply }, urged }) {
  // Someone who played only bots wants their own seat back; anyone else takes the move.
  const people = room.seats.flatMap((seat, i) => (seat.bot ? [] : [i]));
  const mine = people.length === 1 ? people[0] : position.turn;
  const { cols, rows, first, drawn, moves } = room;
  const seats = room.seats.map((_, seat) => (seat === mine ? 'open' : 'master'));
  const onClick = () => openRoom({ cols, rows, seats, position: { first, drawn, moves: moves.slice(0, ply) } });
  return h(
    'div',
    { class: 'try-again' },
    h(Button, { kind: urged ? 'primary' : '', onClick }, 'Try again from here'),
    h('small', null, 'In ', h('bdi', null, names[mine]), '’s seat, against Master'),
  );
}

/** @param {{study: Study, review: Review, askAgain: () => void}} props */
export function Deciding({ study, review, askAgain }) {
  const { names, end, last } = study;
  const items = review.deciding.map((ply, i) => {
    const { seat } = end.plays[ply];
    const [before, after] = swingAt(review, ply).map((margin) => byWhom(names, margin));
    return h(
      'li',
      { key: ply },
      h(
        'button',
        { type: 'button', 'aria-current': ply === study.ply, 'data-ply': ply, onClick: () => show(study, ply) },
        h('b', { class: 'turning', 'aria-hidden': true }, i + 1),
        h(
          'span',
          { class: 'who' },
          h('span', null, h('b', null, `Move ${ply + 1}`), ` ${names[seat]} ${damage(study, review, ply)}`),
          h('small', null, `From ${before} to ${after}`),
        ),
      ),
    );
  });
  const proved = Math.max(review.proofs.size - 1, 0);
  const part = proved === 0 ? 'No move could be proved.' : `Proved: the last ${proved} of ${last} moves.`;
  const reach = proved === last ? 'Every move is proved.' : part;
  const status =
    review.failure || (review.done ? reach : `Working back from the end: ${count(proved, 'move')} proved…`);
  return h(
    'section',
    { class: 'card deciding', 'aria-busy': !review.done && !review.failure },
    h('h2', null, 'Moves that mattered'),
    items.length > 0 && h('ol', null, items),
    review.done && proved > 0 && items.length === 0 && h('p', null, 'No mistake among the proved moves.'),
    h('p', { class: 'muted' }, status),
    review.failure && h(Button, { onClick: askAgain }, 'Ask again'),
  );
}

// How the game's things are put in words.
/** @import { Clock, Room, Seat, Size } from './types.js' */

export const LEVELS = {
  easy: 'Overlooks things',
  classic: 'Takes every box, never plans',
  strong: 'Counts chains',
  master: 'Searches for the best move',
};

export const OPENINGS = {
  empty: 'Empty board',
  swedish: 'Swedish: the border is drawn',
  icelandic: 'Icelandic: left and bottom are drawn',
  quick: 'Quick: most safe edges are drawn',
};

/** @param {string} text */
export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** @param {string} text */
export const sentence = (text) => capitalised(text) + (/[.!?]$/.test(text) ? '' : '.');

/**
 * @param {number} n
 * @param {string} one
 */
export const count = (n, one, many = `${one}s`) => `${n} ${n === 1 ? one : many}`;

/** @param {string[]} items */
export const listed = (items) => new Intl.ListFormat('en-GB').format(items);

/** @param {Size} size */
export const sizeText = ({ cols, rows }) => `${cols}×${rows} boxes (${cols + 1}×${rows + 1} dots)`;

/** @param {number} seconds */
export const spanText = (seconds) => (seconds % 60 === 0 ? `${seconds / 60} min` : `${seconds} s`);

/** @param {Clock | null | undefined} clock */
export function clockText(clock) {
  if (!clock) return 'No clock';
  return spanText(clock.initial) + (clock.increment ? ` + ${clock.increment} s` : '');
}

/** @param {Size & {clock?: Clock | null, opening: string}} game */
export function termsText(game) {
  const opening = game.opening !== 'empty' && `${capitalised(game.opening)} opening`;
  return [sizeText(game), game.clock && clockText(game.clock), opening].filter(Boolean).join(' · ');
}

/** @param {Seat} seat */
export const isEmpty = (seat) => !seat.player && !seat.bot && !seat.name;

/**
 * Returns a name for each seat, numbering those that share one.
 * @param {Seat[]} seats
 */
export function seatNames(seats) {
  const names = seats.map((seat, i) => seat.name || `Seat ${i + 1}`);
  return names.map((name, i) => {
    const twins = names.flatMap((other, j) => (other === name ? [j] : []));
    return twins.length > 1 ? `${name} ${twins.indexOf(i) + 1}` : name;
  });
}

/** @param {string} text */
const characters = (text) => Array.from(new Intl.Segmenter().segment(text), (part) => part.segment);

/**
 * Returns the mark in each seat's boxes: its initial, with a second letter or else the seat's
 * number where initials collide.
 * @param {Seat[]} seats
 */
export function seatMarks(seats) {
  const names = seats.map((seat, i) => characters(seat.name?.match(/[\p{L}\p{N}]\p{M}*/gu)?.join('') || `${i + 1}`));
  const initials = names.map(([first = '']) => characters(first.toUpperCase())[0] ?? '');
  const pairs = names.map((name, i) => initials[i] + (name[1] ?? '').toLowerCase());
  const unique = (/** @type {string[]} */ all, /** @type {number} */ i) =>
    all.indexOf(all[i]) === all.lastIndexOf(all[i]);
  return initials.map((initial, i) => {
    if (unique(initials, i)) return initial;
    return unique(pairs, i) && /\p{L}$/u.test(pairs[i]) ? pairs[i] : `${initial}${i + 1}`;
  });
}

/**
 * Returns who won a finished game, and why.
 * @param {Pick<Room, 'seats' | 'winners' | 'scores' | 'reason'>} room
 */
export function resultText({ seats, winners, scores, reason }) {
  const names = seatNames(seats);
  const won = listed(winners.map((seat) => names[seat]));
  const headline = winners.length === 1 ? `${won} wins` : `Tie between ${won}`;
  const out = names.filter((_, seat) => seats[seat].resigned);
  const tally = scores.toSorted((a, b) => b - a).join('–');
  if (reason === 'timeout') return { headline, why: out.length === 1 ? `${out[0]} ran out of time` : 'Won on time' };
  if (reason === 'resigned') return { headline, why: out.length === 1 ? `${out[0]} resigned` : 'Won by resignation' };
  return { headline, why: `All boxes taken, ${tally}${out.length ? `. ${listed(out)} resigned` : ''}` };
}

// How the game's things are put in words.
/** @import { Size } from '../board/geometry.js' */
/** @import { Clock, Remark, Seat, Summary } from './wire.js' */
import { LADDER, rankOf } from './ladder.js';
import { isolated, locale, paragraphOf, rightToLeft, said, shownName, t } from './text.js';

/**
 * Returns a level's name if it has one, and otherwise its number in words.
 * @param {string | number} level
 */
export function levelName(level) {
  const rank = rankOf(level);
  return t(LADDER[rank - 1]?.key ?? 'app.level', { number: rank || level });
}

/** @type {Record<string, string>} */
const OPENINGS = {
  swedish: 'app.swedish',
  icelandic: 'app.icelandic',
  quick: 'app.quick',
};

/**
 * Gives a server's message the capital and the full stop that it may lack.
 * @param {string} text
 */
export const sentence = (text) => stopped(text.charAt(0).toUpperCase() + text.slice(1));

/**
 * Gives a text the full stop that it may lack. A name that begins it keeps its letter case.
 * @param {string} text
 */
export const stopped = (text) => text + (/\p{Sentence_Terminal}\u2069*$/u.test(text) ? '' : t('app.fullStop'));

/**
 * Joins sentences that have no full stops. The last stays without one.
 * @param {string[]} texts
 */
const inTurn = (texts) => paragraphOf(texts.map((text, i) => (i < texts.length - 1 ? stopped(text) : text)));

/**
 * Joins short facts into one line, leaving out those that are not there.
 * @param {unknown[]} items
 */
export const facts = (...items) => items.flatMap((item) => (item ? isolated(`${item}`) : [])).join(' · ');

/** @param {Size} size */
export const sizeText = ({ cols, rows }) => t('app.size', { cols, rows, across: cols + 1, down: rows + 1 });

/** @param {number} seconds */
export function spanText(seconds) {
  if (seconds >= 3600 && seconds % 3600 === 0) return t('app.hours', { count: seconds / 3600 });
  if (seconds >= 60 && seconds % 60 === 0) return t('app.minutes', { count: seconds / 60 });
  return t('app.seconds', { count: seconds });
}

/**
 * Returns a countdown's time, rounded up to the minute while it is long.
 * @param {number} ms
 */
export const timeLeftText = (ms) =>
  ms > 120_000 ? spanText(60 * Math.ceil(ms / 60_000)) : t('app.seconds', { count: Math.ceil(ms / 1000) });

/**
 * Says how long is left of a slow game's turn, to the nearest unit that matters.
 * @param {string} deadline
 */
export function deadlineText(deadline) {
  const minutes = Math.max(Math.floor((Date.parse(deadline) - Date.now()) / 60_000), 0);
  const hours = Math.round(minutes / 60);
  if (hours >= 48) return t('app.daysLeft', { count: Math.round(hours / 24) });
  return minutes >= 120 ? t('app.hoursLeft', { count: hours }) : t('app.minutesLeft', { count: minutes });
}

/** @param {Clock | null | undefined} clock */
export function clockText(clock) {
  if (!clock) return t('app.noClock');
  return spanText(clock.initial) + (clock.increment ? ` + ${spanText(clock.increment)}` : '');
}

/** @param {Size & {clock?: Clock | null, days?: number, opening?: string, rated?: boolean, offline?: boolean}} game */
export function termsText(game) {
  const opening = OPENINGS[game.opening ?? ''];
  return facts(
    sizeText(game),
    game.clock && clockText(game.clock),
    game.days && t('app.daysEach', { count: game.days }),
    opening && t(opening),
    game.rated && t('app.rated'),
    game.offline && t('app.playedOffline'),
  );
}

/**
 * Returns a moment's day, with its time if that is today and its year if that is past.
 * @param {string} moment
 */
export function dateText(moment) {
  const [date, now] = [new Date(moment), new Date()];
  if (date.toDateString() === now.toDateString()) {
    return t('app.today', { time: date.toLocaleTimeString(locale, { timeStyle: 'short' }) });
  }
  const year = date.getFullYear() === now.getFullYear() ? undefined : 'numeric';
  return date.toLocaleDateString(locale, { day: 'numeric', month: 'short', year });
}

/** @param {Seat} seat */
export const isEmpty = (seat) => !seat.player && !seat.bot && !seat.name;

/** @param {number} seat */
export const seatText = (seat) => t('app.seat', { number: seat + 1 });

/**
 * Returns each seat's label, with the part that the server chose in the reader's language.
 * @param {Seat[]} seats
 */
export function seatNames(seats) {
  const labels = seats.map((seat, i) => seat.label || seatText(i));
  return labels.map((label, i) => {
    const { given } = seats[i];
    const name = given ? label.replace(given.text, said(given.phrase, given.text)) : shownName(label);
    return labels.includes(name) ? label : name;
  });
}

/**
 * Returns the mark in each seat's boxes.
 * @param {Seat[]} seats
 */
export function seatMarks(seats) {
  const marks = seats.map((seat, i) => seat.mark || `${i + 1}`);
  // A translated name brings its own initial, or its level's number, if the seats stay distinct.
  const translated = seatNames(seats).map((name, i) => {
    const { label, bot = '' } = seats[i];
    if (!label || name === label) return marks[i];
    return Number(bot) ? bot : name[0] + marks[i].replace(/\D/g, '');
  });
  return new Set(translated).size === marks.length ? translated : marks;
}

/** @param {Seat} seat */
export const ratingText = ({ rating, provisional }) => (rating ? isolated(`${rating}${provisional ? '?' : ''}`) : '');

/** @param {number} change */
export const changeText = (change) => isolated(change < 0 ? `−${-change}` : `+${change}`);

/**
 * Returns who won a finished game and why, and what is to be said of the help that its players had.
 * @param {Pick<Summary, 'seats' | 'scores' | 'result'>} game
 */
export function resultText({ seats, scores = [], result }) {
  if (!result) return { headline: '', why: '', notes: [] };
  const all = seatNames(seats);
  const say = (/** @type {Remark} */ { key, args, seats: about = [] }) => {
    const names = about.map((seat) => all[seat]);
    return t(key, { ...args, name: names[0], names, scores: about.map((seat) => scoreText(all[seat], scores[seat])) });
  };
  const { headline, tally, causes, notes } = result;
  return {
    headline: say(headline),
    why: inTurn((tally ? [tally, ...causes] : causes).map(say)),
    notes: notes.map(say),
  };
}

/**
 * @param {string} name
 * @param {number} score
 */
export const scoreText = (name, score) => t('app.score', { name, score });

/**
 * Returns a game's scores with one seat's first, in the direction of reading.
 * @param {number[]} scores
 * @param {number} own
 */
export const ownScoreFirst = (scores, own) =>
  [scores[own], ...scores.toSpliced(own, 1)].join(rightToLeft ? '\u200f–' : '–');

/**
 * Says how a finished game went for one player, whose score comes first.
 * @param {Summary} game
 * @param {string} player
 */
export function outcomeText(game, player) {
  const { seats, scores = [], result } = game;
  const own = seats.flatMap((seat, i) => (seat.player === player ? [i] : []));
  // Whoever held no seat, or several, neither won nor lost.
  const key = own.length === 1 && result?.outcomes[own[0]];
  if (key) return t(key, { score: ownScoreFirst(scores, own[0]) });
  const { headline, why } = resultText(game);
  return facts(headline, game.winners?.length && why);
}

// How the game's things are put in words.
/** @import { Size } from '../board/geometry.js' */
/** @import { Clock, Room, Seat, Summary } from './wire.js' */
import { rankOf, usualLevel } from './ladder.js';
import { isolated, locale, paragraphOf, rightToLeft, t } from './text.js';

/** @type {Record<string, string | undefined>} */
const LEVEL_NAMES = { easy: 'app.easy', classic: 'app.classic', strong: 'app.strong', master: 'app.master' };

/**
 * Returns a level's name if it has one, and otherwise its number in words.
 * @param {string | number} level
 */
export function levelName(level) {
  const key = LEVEL_NAMES[usualLevel(`${level}`)];
  return key ? t(key) : t('app.level', { number: rankOf(level) || level });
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
 * Returns a name for each seat. The server's labels tell namesakes apart; an older server sends none.
 * @param {Seat[]} seats
 */
export function seatNames(seats) {
  const labels = seats.map((seat, i) => seat.label || seat.name || seatText(i));
  return labels.map((label, i) => {
    const name = translatedName(seats[i], label);
    return labels.includes(name) ? label : name;
  });
}

/**
 * Puts a name that the server gave, and not a person, in the reader's language.
 * @param {Seat} seat
 * @param {string} label
 */
function translatedName({ bot, player }, label) {
  if (player?.startsWith('deleted-')) return label.replace(/^\S+/, t('app.anonymous'));
  if (!bot) return label;
  const key = LEVEL_NAMES[bot];
  return label.replace(/^Level \d+|^\S+/, (given) => {
    if (key) return given.toLowerCase() === bot ? t(key) : given;
    return given === `Level ${bot}` ? t('app.level', { number: Number(bot) }) : given;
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
 * Returns who won a finished game and why, and whole sentences about whatever else bears on the result.
 * @param {Pick<Room, 'seats' | 'winners' | 'scores' | 'reason'>} room
 */
export function resultText({ seats, winners, scores, reason }) {
  const names = seatNames(seats);
  if (reason === 'aborted' || winners.length === 0) {
    return { headline: t('app.aborted'), why: t('app.abortedWhy'), notes: [] };
  }
  const headline =
    winners.length === 1
      ? t('app.wins', { name: names[winners[0]] })
      : t('app.tie', { names: winners.map((seat) => names[seat]) });
  const exits = seats.flatMap((seat, i) => (seat.resigned || seat.removed ? [exitText(seat, names[i], reason)] : []));
  const standIns = seats.flatMap(({ standInMoves: count }, i) =>
    count ? [t('app.standInMoves', { count, name: names[i] })] : [],
  );
  const notes = standIns.map(stopped);
  if (reason !== 'complete' && exits.length > 0) return { headline, why: inTurn(exits), notes };

  // Bare numbers are clear only for two, and only if the higher one is the winner's.
  const ranked = seats.map((_, seat) => seat).sort((a, b) => scores[b] - scores[a]);
  const taken =
    seats.length === 2 && exits.length === 0
      ? t('app.allTaken', { high: scores[ranked[0]], low: scores[ranked[1]] })
      : t('app.allTakenBy', { scores: ranked.map((seat) => scoreText(names[seat], scores[seat])) });
  return { headline, why: inTurn([taken, ...exits]), notes };
}

/**
 * @param {string} name
 * @param {number} score
 */
export const scoreText = (name, score) => t('app.score', { name, score });

/**
 * Says how a seat dropped out of its game.
 * @param {Seat} seat
 * @param {string} name
 * @param {string} [reason] why the game ended
 */
export function exitText(seat, name, reason) {
  if (seat.removed) return t('app.wasRemoved', { name });
  if (seat.timedOut) return t('app.timedOut', { name });
  if (reason === 'abandoned') return t('app.abandoned', { name });
  if (reason === 'no_show') return t('app.noShow', { name });
  return t('app.resigned', { name });
}

/** @type {Record<string, string[]>} for each early end, the keys of what the winner and the loser read */
const OUTCOMES = {
  resigned: ['app.wonResigned', 'app.lostResigned'],
  timeout: ['app.wonTimeout', 'app.lostTimeout'],
  abandoned: ['app.wonForfeit', 'app.lostForfeit'],
  no_show: ['app.wonForfeit', 'app.lostForfeit'],
};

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
export function outcomeText({ seats, scores = [], winners = [], reason = 'complete' }, player) {
  const own = seats.flatMap((seat, i) => (seat.player === player ? [i] : []));
  // Whoever held no seat, or several, neither won nor lost.
  if (own.length !== 1 || winners.length === 0) {
    const { headline, why } = resultText({ seats, scores, winners, reason });
    return facts(headline, winners.length > 0 && why);
  }
  const [seat] = own;
  const won = winners.includes(seat);
  const { resigned, timedOut, removed } = seats[seat];
  if (removed) return t('app.removedByHost');
  if (timedOut) return t('app.lostTimeout');
  if (resigned && reason !== 'abandoned' && reason !== 'no_show') return t('app.lostResigned');
  if (reason in OUTCOMES) return t(OUTCOMES[reason][won ? 0 : 1]);
  const score = ownScoreFirst(scores, seat);
  if (!won) return t('app.lost', { score });
  if (winners.length > 1) return t('app.tied', { score });
  const outscored = scores.some((other) => other > scores[seat]);
  return t(outscored ? 'app.wonOutscored' : 'app.won', { score });
}

/** @import { Choices } from '../ui/controls.js' */
/** @import { Pairing, TournamentSummary } from '../core/wire.js' */
import { isolated, locale, t } from '../core/text.js';
import { facts, spanText, termsText } from '../core/words.js';
import 'texts:event,tournaments';
import './tournament.css';

/** @returns {Choices} */
export const formatChoices = () => [
  ['swiss', t('event.swiss')],
  ['arena', t('event.arena')],
  ['round-robin', t('event.roundRobin')],
];

/** @returns {Choices} */
export const repeatChoices = () => [
  ['', t('event.once')],
  ['daily', t('event.daily')],
  ['weekly', t('event.weekly')],
];

/** @param {Pick<TournamentSummary, 'format' | 'game'>} tournament */
export const isLeague = ({ format, game }) => format === 'round-robin' && Boolean(game.days);

/** @param {TournamentSummary} tournament */
export function aboutText({ format, rounds = 0, minutes = 0, game, repeat }) {
  const again = repeatChoices().find(([value]) => value === repeat)?.[1];
  if (isLeague({ format, game })) return facts(t('event.league'), termsText(game), again);
  const length = format === 'arena' ? spanText(60 * minutes) : rounds > 0 && t('event.rounds', { count: rounds });
  return facts(formatChoices().find(([value]) => value === format)?.[1], length, termsText(game), again);
}

/** @param {TournamentSummary} tournament */
export function stageText({ status, format, game, round, rounds = 0, startsAt, pausedAt }) {
  if (status === 'finished') return t('event.finished');
  if (pausedAt) return t('event.paused');
  if (status === 'playing')
    return format === 'arena' || isLeague({ format, game })
      ? t('event.underWay')
      : t('event.roundOf', { round, rounds });
  if (!startsAt) return t('event.notBegun');
  const time = new Date(startsAt).toLocaleString(locale, { dateStyle: 'medium', timeStyle: 'short' });
  return t('event.beginsOn', { time });
}

/**
 * Returns points as players write them, such as 2½.
 * @param {number} points
 */
export const pointsText = (points) => isolated(points % 1 ? `${Math.floor(points) || ''}½` : `${points}`);

/**
 * Returns a time as minutes and seconds.
 * @param {number} ms
 */
export function clockFace(ms) {
  const seconds = Math.ceil(ms / 1000);
  return `${Math.floor(seconds / 60)}:${`${seconds % 60}`.padStart(2, '0')}`;
}

/**
 * Returns a game's result as a score sheet has it.
 * @param {Pairing} game
 */
export function resultMark({ status, players, winners }) {
  if (status === 'playing') return t('event.live');
  return players.map((player) => pointsText(winners.includes(player) ? 1 / winners.length : 0)).join('–');
}

/** @param {string} code */
export const dashed = (code) => `${code.slice(0, 4)}-${code.slice(4)}`;

/** @param {Pairing} game */
export const namesOf = ({ players, names }) =>
  names.map((name, i) => (players[i] === 'bot' ? t('tournaments.bot') : name));

// What the home page, the settings form and a room's seats offer alike.
/** @import { Clock } from '../core/wire.js' */
/** @import { Choices } from '../ui/controls.js' */
import { LADDER, LEVELS, rankOf } from '../core/ladder.js';
import { t } from '../core/text.js';
import { levelName } from '../core/words.js';

export const MIN_RATED_SIDE = 4;

/** The clock of a rated game whose maker chose none. */
export const RATED_CLOCK = { initial: 180, increment: 2 };

/** @type {(Clock | null)[]} the browser stores a choice by its index */
export const CLOCKS = [null, { initial: 60, increment: 1 }, RATED_CLOCK, { initial: 600, increment: 5 }];

/** @param {string} level */
export function botText(level) {
  const number = rankOf(level);
  if (!LADDER[number - 1]?.name) return t('app.levelBot', { number: number || level });
  return t('app.namedBot', { number, name: levelName(level) });
}

/** @returns {Choices} */
export const botChoices = () => LEVELS.map((level) => [level, botText(level)]);

/** @returns {Choices} */
export const seatChoices = () => [['open', t('app.person')], ...botChoices()];

/** @returns {Choices} */
export const chatChoices = () => [
  ['everyone', t('app.everyone')],
  ['players', t('app.players')],
  ['off', t('app.nobody')],
];

// The levels of the built-in bots, which the server writes into the page.
/** @import { Rung } from './wire.js' */
import { fromServer } from './release.js';

/** @type {Rung[]} weakest first */
export const LADDER = fromServer('ladder');

/** The levels as the page asks for them: by name where they have one, and otherwise by number. */
export const LEVELS = LADDER.map(({ level, name }) => name ?? level);

/**
 * Returns a level's number, from its number or its name, or 0 if there is no such level.
 * @param {string | number} level
 */
export const rankOf = (level) => 1 + LADDER.findIndex((rung) => rung.level === `${level}` || rung.name === level);

/**
 * Returns a level as LEVELS has it, and anything else as it is.
 * @param {string} level
 */
export const usualLevel = (level) => LEVELS[rankOf(level) - 1] ?? level;

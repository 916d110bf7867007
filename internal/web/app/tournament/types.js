// The wire's shapes for tournaments, as package proto defines them.
/** @import { Settings, Status } from '../core/types.js' */

/**
 * @typedef {object} TournamentSettings
 * @property {string} name
 * @property {string} format
 * @property {number} [rounds]
 * @property {number} [minutes]
 * @property {number} pause
 * @property {Settings} game
 * @property {boolean} public
 * @property {string} [startsAt]
 * @property {number} [firstMove]
 * @property {string} [bot]
 * @property {boolean} [generatedNames]
 */

/**
 * @typedef {object} Progress
 * @property {string} code
 * @property {Status} status
 * @property {number} round
 * @property {number} entrants
 * @property {number} playing
 * @property {string} createdAt
 * @property {string} [nextRoundAt]
 * @property {string} [endsAt]
 * @property {string} [pausedAt]
 */

/** @typedef {TournamentSettings & Progress} TournamentSummary */
/** @typedef {'buchholz' | 'sonnebornBerger' | 'wins' | 'boxes'} TieBreak */

/**
 * @typedef {TournamentSummary & {version: number, tieBreaks: TieBreak[], standings: Standing[], games: Pairing[]}} Tournament
 */

/**
 * @typedef {object} StandingFields
 * @property {string} player
 * @property {string} name
 * @property {number} rank
 * @property {number} points
 * @property {number} draws
 * @property {number} losses
 * @property {number} byes
 * @property {string} [handle]
 * @property {string} [room]
 * @property {boolean} [withdrawn]
 */

/** @typedef {StandingFields & Record<TieBreak, number>} Standing */

/**
 * @typedef {object} Pairing
 * @property {number} round
 * @property {string} room
 * @property {string[]} players
 * @property {string[]} names
 * @property {Status} status
 * @property {string[]} winners
 * @property {string} [reason]
 * @property {boolean} [corrected]
 */

/**
 * @typedef {object} Place
 * @property {string} player
 * @property {Status} status
 * @property {boolean} organiser
 * @property {Standing} [standing]
 * @property {Pairing} [game]
 * @property {boolean} [bye]
 * @property {boolean} [missed]
 * @property {boolean} [removed]
 */

/**
 * @typedef {object} TournamentList
 * @property {TournamentSummary[]} tournaments
 * @property {TournamentSummary[]} mine
 * @property {Record<string, TournamentSettings>} presets
 */

export {};

// The wire's shapes for accounts, as proto/player.go defines them.
/** @import { Summary } from '../core/types.js' */

/** @typedef {{token: string, player: string, handle: string, recovery?: string}} Session */
/** @typedef {{id: string, name: string, createdAt: string, seenAt: string, current?: boolean}} Device */
/** @typedef {{code: string, expiresIn: number, qr: string[]}} DeviceCode */
/** @typedef {{value: number, deviation: number, games: number, provisional: boolean}} Rating */
/** @typedef {{wins: number, draws: number, losses: number}} Totals */
/** @typedef {{at: string, value: number}} RatingPoint */
/** @typedef {Totals & {handle?: string, bot?: string}} Rival */
/** @typedef {{games: Summary[], next: string}} GameList */
/** @typedef {{rank: number, player: string, handle: string, rating: Rating}} Leader */

/**
 * @typedef {object} Profile
 * @property {string} player
 * @property {string} handle
 * @property {boolean} [program]
 * @property {boolean} [closed]
 * @property {string} createdAt
 * @property {Rating} rating
 * @property {RatingPoint[]} history
 * @property {Totals} rated
 * @property {Totals} [casual]
 * @property {Rival[]} rivals
 * @property {Totals} [headToHead]
 */

export {};

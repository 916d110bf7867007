// The wire's shapes, as proto/challenge.go defines them.
/** @import { Settings, Summary } from '../core/types.js' */

/** @typedef {Pick<Settings, 'cols' | 'rows' | 'clock' | 'days' | 'opening' | 'rated'>} Terms */

/**
 * @typedef {object} Challenge
 * @property {string} id
 * @property {string} from a handle, or '' for a guest
 * @property {string} to
 * @property {Settings} game
 * @property {'random' | 'maker' | 'recipient'} first
 * @property {'pending' | 'accepted' | 'declined' | 'withdrawn' | 'lapsed'} status
 * @property {boolean} outgoing
 * @property {number} [rating] the other player's
 * @property {boolean} [provisional]
 * @property {boolean} [program]
 * @property {string} [room]
 * @property {string} [reason]
 * @property {string} [expiresAt]
 */

/** @typedef {{in: Challenge[], out: Challenge[], ended: Challenge[]}} Challenges */
/** @typedef {{from: string, offer?: Settings, blocked: string[]}} Choices */
/** @typedef {{handle: string, rating: {value: number, provisional: boolean}, offer?: Settings}} Program */

/**
 * @typedef {{type: 'welcome'}
 *   | {type: 'challenges'} & Challenges
 *   | {type: 'games', games: Summary[]}} OwnEvent
 */

export {};

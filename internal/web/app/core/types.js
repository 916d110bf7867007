// The wire's shapes, as package proto defines them.

/**
 * @typedef {object} Seat
 * @property {string} [name]
 * @property {string} [bot] the level, if this is a true bot
 * @property {number} [wins]
 * @property {string} [player]
 * @property {boolean} [connected]
 * @property {boolean} [program]
 * @property {boolean} [away]
 * @property {boolean} [standIn]
 * @property {boolean} [resigned]
 * @property {boolean} [rematch]
 * @property {boolean} [left]
 */

/** @typedef {{initial: number, increment: number}} Clock */
/** @typedef {{cols: number, rows: number}} Size */
/** @typedef {'waiting' | 'playing' | 'finished'} Status */

/**
 * @typedef {object} Options
 * @property {number} cols
 * @property {number} rows
 * @property {boolean} public
 * @property {number} fillAfter
 * @property {string} fillWith
 * @property {number} awayAfter
 * @property {Clock | null} [clock]
 * @property {string} opening
 * @property {string} chat
 */

/** @typedef {Options & {seats: string[], position?: {first: number, drawn?: number[], moves: number[]}}} Settings */

/**
 * @typedef {object} Table
 * @property {string} code
 * @property {Status} status
 * @property {number} game
 * @property {number} first
 * @property {string} host
 * @property {Seat[]} seats
 * @property {number[]} drawn
 * @property {number[]} moves
 * @property {number[]} scores
 * @property {number} turn
 * @property {number[]} winners
 * @property {string} [reason]
 * @property {number} spectators
 * @property {number} [fillIn]
 * @property {number[]} [clocks]
 * @property {boolean} [quick]
 * @property {boolean} [imported]
 */

/**
 * A room. Its owners and movers are left out here: board/position.js derives them from the moves.
 * @typedef {Options & Table} Room
 */

/**
 * @typedef {object} Summary
 * @property {string} code
 * @property {Status} status
 * @property {number} game
 * @property {number} cols
 * @property {number} rows
 * @property {Clock} [clock]
 * @property {string} opening
 * @property {Seat[]} seats
 * @property {number} spectators
 * @property {number[]} [scores]
 * @property {number[]} [winners]
 * @property {boolean} [yourTurn]
 */

/** @typedef {{open: Summary[], playing: Summary[], tv: string}} Lobby */
/** @typedef {{player: string, games: Summary[]}} MyGames */
/** @typedef {{version: string, publicUrl: string}} Info */
/** @typedef {{player: string, name: string, text: string}} ChatLine */
/** @typedef {{type: string} & Record<string, unknown>} Command */

/**
 * @typedef {object} MoveEvent
 * @property {'move'} type
 * @property {number} game
 * @property {number} ply
 * @property {number} seat
 * @property {number} edge
 * @property {number[]} boxes
 * @property {number[]} scores
 * @property {number} turn
 * @property {number[]} [clocks]
 */

/**
 * @typedef {MoveEvent
 *   | {type: 'welcome', player: string, name: string, room: Room, chat: ChatLine[]}
 *   | {type: 'room', room: Room}
 *   | {type: 'chat'} & ChatLine
 *   | {type: 'spectators', count: number}
 *   | {type: 'ok', id: string}
 *   | {type: 'error', id?: string, code: string, message: string}} ServerEvent
 */

export {};

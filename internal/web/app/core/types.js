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
 * @property {string} [label]
 * @property {string} [mark]
 * @property {boolean} [timedOut]
 * @property {boolean} [removed]
 * @property {boolean} [idle]
 * @property {number} [standInMoves]
 * @property {boolean} [takeback]
 * @property {string} [handle]
 * @property {number} [rating]
 * @property {boolean} [provisional]
 * @property {number} [ratingChange]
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
 * @property {number} [days]
 * @property {boolean} [rated]
 */

/** @typedef {Options & {seats: string[], position?: {first: number, drawn?: number[], moves: number[]}}} Settings */

/**
 * @typedef {object} RoomState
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
 * @property {'hosted'|'matched'|'reserved'} [policy]
 * @property {string} [owner]
 * @property {string} [tournament]
 * @property {boolean} [paused]
 * @property {string} [gameId]
 * @property {string} [startedAt]
 * @property {string} [endedAt]
 * @property {string} [deadline]
 * @property {number[]} [standInPlies]
 * @property {number} [inherited]
 * @property {number} [epoch]
 * @property {boolean} [helped]
 * @property {number} [idleIn]
 * @property {'abort'|'standIn'|'forfeit'} [idleAction]
 */

/**
 * A room. Its owners and movers are left out here: board/position.js derives them from the moves.
 * @typedef {Options & RoomState} Room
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
 * @property {string} [reason]
 * @property {boolean} [rated]
 * @property {number} [days]
 * @property {string} [tournament]
 * @property {boolean} [idle]
 * @property {string} [gameId]
 * @property {string} [startedAt]
 * @property {string} [endedAt]
 * @property {string} [deadline]
 */

/** @typedef {{open: Summary[], playing: Summary[], tv: string}} Lobby */
/** @typedef {{player: string, games: Summary[]}} MyGames */
/** @typedef {{version: string, publicUrl: string, database: boolean, chatOff?: boolean, generatedNames?: boolean}} Info */
/** @typedef {{key: string, args?: Record<string, string | number | string[]>}} Phrase */
/** @typedef {{player: string, name: string, text: string, handle?: string, spectator?: boolean}} ChatLine */
/** @typedef {{player: string, name: string}} Watcher */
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
 * @property {boolean} [standIn]
 * @property {string} [deadline]
 */

/**
 * @typedef {MoveEvent
 *   | {type: 'welcome', player: string, name: string, room: Room, chat: ChatLine[]}
 *   | {type: 'room', room: Room}
 *   | {type: 'chat'} & ChatLine
 *   | {type: 'spectators', count: number}
 *   | {type: 'watchers', watchers: Watcher[]}
 *   | {type: 'hint', game: number, ply: number, edge: number}
 *   | {type: 'ok', id: string}
 *   | {type: 'error', id?: string, code: string, message: string, phrase?: Phrase}} ServerEvent
 */

export {};

/** @typedef {import('../core/wire.js').Pairing} Pairing */
/** @typedef {import('../core/wire.js').Place} Place */
/** @typedef {import('../core/wire.js').Standing} Standing */
/** @typedef {import('../core/wire.js').TieBreak} TieBreak */
/** @typedef {Omit<import('../core/wire.js').Tournament, 'format'> & {format: string}} Tournament */
/** @typedef {import('../core/wire.js').TournamentList} TournamentList */
/** @typedef {Omit<import('../core/wire.js').TournamentSettings, 'format' | 'game'> & {format: string, game: import('../core/types.js').Settings}} TournamentSettings */

export {};

/** @typedef {import('../core/wire.js').Command} Command */
/** @typedef {import('../core/wire.js').Info} Info */
/** @typedef {import('../core/wire.js').Lobby} Lobby */
/** @typedef {import('../core/wire.js').MyGames} MyGames */
/** @typedef {{key: string, args?: any}} Phrase */
/** @typedef {Omit<import('../core/wire.js').Room, 'rated'> & {rated?: any}} Room */
/** @typedef {import('../core/wire.js').OKEvent | import('../core/wire.js').ErrorEvent} ServerEvent */
/** @typedef {Omit<import('../core/wire.js').Settings, 'chat' | 'opening'> & {chat: any, opening: any}} Settings */
/** @typedef {import('../board/geometry.js').Size} Size */
/** @typedef {import('../core/wire.js').Summary} Summary */
/** @typedef {import('../core/wire.js').Watcher} Watcher */

export {};

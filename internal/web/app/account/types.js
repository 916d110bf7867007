/** @typedef {import('../core/wire.js').Session} Session */

export {};

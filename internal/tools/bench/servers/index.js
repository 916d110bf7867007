// Every server that can be measured, behind one shape.
import { startBoardgameIO } from './boardgameio.js';
import { startColyseus } from './colyseus.js';
import { startEmbedded, startOnRedis, startWithDatabase } from './doublecross.js';
import { startFloor } from './floor.js';

/**
 * @typedef {object} Member One connection to a room.
 * @property {(ply: number) => void} onPly The workload sets this, to hear how many moves the member has seen.
 * @property {(ply: number, edge: number) => void} move
 * @property {() => void} close
 *
 * @typedef {object} Room A game that has begun.
 * @property {Member[]} players By seat.
 * @property {() => Promise<Member>} watch Connects a spectator.
 *
 * @typedef {object} Service A running server.
 * @property {number[]} pids The processes whose cost counts.
 * @property {(side: number) => Promise<Room>} openRoom
 *
 * @typedef {{about: string, peer?: boolean, start: () => Promise<Service>}} Server
 */

/** @type {Record<string, Server>} */
export const servers = {
  doublecross: { about: 'one node on Redis', start: () => startOnRedis(1) },
  'doublecross-split': {
    about: 'two nodes on one Redis, with opponents on different nodes',
    start: () => startOnRedis(2),
  },
  'doublecross-database': {
    about: 'one node on Redis that keeps finished games in SQLite, or at the URL in $DATABASE',
    start: startWithDatabase,
  },
  'doublecross-embedded': { about: 'one node on its own file, in $TMPDIR', start: startEmbedded },
  floor: { about: 'a relay with no rules that stores each move in Redis', start: startFloor },
  colyseus: { about: 'Colyseus, with games in memory', peer: true, start: startColyseus },
  'boardgame.io': { about: 'boardgame.io, with games in memory', peer: true, start: startBoardgameIO },
};

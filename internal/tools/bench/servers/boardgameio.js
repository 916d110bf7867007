// Sends the messages of boardgame.io's client without running its reducer, which keeps the driver light.
import { io } from 'socket.io-client';
import { startPeer } from '../processes.js';
import { post } from './wire.js';

/** @import { Member, Service } from './index.js' */

const PLAYERS = 2;

/**
 * @param {string} origin
 * @param {string} matchID
 * @param {string} [playerID] none for a spectator
 * @returns {Promise<Member>}
 */
async function join(origin, matchID, playerID) {
  const seat = playerID ? await post(`${origin}/games/dots/${matchID}/join`, { playerID, playerName: 'Player' }) : {};
  const credentials = seat.playerCredentials;
  const socket = io(`${origin}/dots`, { transports: ['websocket'], forceNew: true, reconnection: false });
  /** @type {Member} */
  const member = {
    onPly() {},
    move(ply, edge) {
      const action = { type: 'MAKE_MOVE', payload: { type: 'draw', args: [edge], playerID, credentials } };
      socket.emit('update', action, ply, matchID, playerID);
    },
    close: () => socket.close(),
  };
  socket.on('update', (_, state) => member.onPly(state._stateID));
  socket.emit('sync', matchID, playerID, credentials, PLAYERS);
  await new Promise((resolve) => socket.once('sync', resolve));
  return member;
}

/** @returns {Promise<Service>} */
export async function startBoardgameIO() {
  const peer = await startPeer('boardgameio.js');
  const origin = `http://${peer.address}`;
  return {
    pids: [peer.pid],
    async openRoom() {
      const { matchID } = await post(`${origin}/games/dots/create`, { numPlayers: PLAYERS });
      const players = [await join(origin, matchID, '0'), await join(origin, matchID, '1')];
      return { players, watch: () => join(origin, matchID) };
    },
  };
}

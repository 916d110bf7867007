import { WebSocket } from 'ws';
import { startPeer } from '../processes.js';

/** @import { Member, Service } from './index.js' */

/**
 * @param {import('@colyseus/sdk').Room} room
 * @returns {Promise<Member>}
 */
async function memberOf(room) {
  room.reconnection.enabled = false;
  if (room.state?.ply === undefined) await new Promise((resolve) => room.onStateChange.once(resolve));
  /** @type {Member} */
  const member = { onPly() {}, move: (_, edge) => room.send('draw', edge), close: () => room.leave() };
  room.onStateChange((state) => member.onPly(state.ply));
  return member;
}

/** @returns {Promise<Service>} */
export async function startColyseus() {
  // The SDK picks its WebSocket as it loads. Give it the one that drives the other servers.
  Object.assign(globalThis, { WebSocket });
  const { Client } = await import('@colyseus/sdk');
  const peer = await startPeer('colyseus.js');
  return {
    pids: [peer.pid],
    async openRoom() {
      const client = new Client(`http://${peer.address}`);
      const created = await client.create('dots');
      const watch = async () => memberOf(await client.joinById(created.roomId));
      return { players: [await memberOf(created), await watch()], watch };
    },
  };
}

import { built, listen, startRedis } from '../processes.js';
import { SocketMember } from './wire.js';

/** @returns {Promise<import('./index.js').Service>} */
export async function startFloor() {
  const redis = await startRedis();
  const relay = await listen(built('floor'), (host, port) => [`${host}:${port}`, redis.address]);
  let opened = 0;
  return {
    pids: [redis.pid, relay.pid],
    async openRoom() {
      const url = `ws://${relay.address}/room${opened++}`;
      const watch = () => SocketMember.connect(url);
      return { players: [await watch(), await watch()], watch };
    },
  };
}

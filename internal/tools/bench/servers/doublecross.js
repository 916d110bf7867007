import { built, listen, startRedis, tempDir } from '../processes.js';
import { post, SocketMember } from './wire.js';

/** @import { Listener } from '../processes.js' */
/** @import { Room, Service } from './index.js' */

/** @param {string[]} storeFlags */
function startNode(storeFlags) {
  return listen(built('server'), (host, port) => ['--addr', `${host}:${port}`, '--rate-limits=false', ...storeFlags]);
}

/**
 * Opens a room whose members take the nodes in turn.
 * @param {Listener[]} nodes
 * @param {number} side
 * @returns {Promise<Room>}
 */
async function openRoom(nodes, side) {
  const { code } = await post(`http://${nodes[0].address}/api/rooms`, { cols: side, rows: side });
  let joined = 0;
  const watch = async () => {
    const { address } = nodes[joined++ % nodes.length];
    const member = await SocketMember.connect(`ws://${address}/api/rooms/${code}/ws`);
    await member.ask({ type: 'hello' }, 'welcome');
    return member;
  };
  const sit = async () => {
    const member = await watch();
    await member.ask({ type: 'sit', id: 'sit' }, 'ok');
    return member;
  };
  return { players: [await sit(), await sit()], watch };
}

/**
 * @param {number} nodeCount
 * @param {string[]} flags
 * @returns {Promise<Service>}
 */
export async function startOnRedis(nodeCount, flags = []) {
  const redis = await startRedis();
  /** @type {Listener[]} */
  const nodes = [];
  while (nodes.length < nodeCount)
    nodes.push(await startNode(['--redis', `redis://${redis.address}`, '--redis-volatile', ...flags]));
  return { pids: [redis, ...nodes].map(({ pid }) => pid), openRoom: (side) => openRoom(nodes, side) };
}

/** SQLite's work is in the node's process, and so counts. That of a PostgreSQL does not. */
export function startWithDatabase() {
  return startOnRedis(1, ['--database', process.env.DATABASE ?? `sqlite:${tempDir()}/community.db`]);
}

/** @returns {Promise<Service>} */
export async function startEmbedded() {
  const node = await startNode(['--data', tempDir()]);
  return { pids: [node.pid], openRoom: (side) => openRoom([node], side) };
}

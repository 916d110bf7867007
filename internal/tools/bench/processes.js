// Starts servers on loopback ports, and sees to it that none outlives the benchmark.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { connect, createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';

/** @typedef {{pid: number, address: string}} Listener */

const HOST = '127.0.0.1';
const START_TIMEOUT_MS = 60_000;

/** @type {Set<import('node:child_process').ChildProcess>} */
const running = new Set();
const scratch = mkdtempSync(join(tmpdir(), 'doublecross-bench-'));

process.on('exit', () => {
  for (const child of running) child.kill('SIGKILL');
  rmSync(scratch, { recursive: true, force: true, maxRetries: 3 });
});
for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => process.exit(1));

export const tempDir = () => mkdtempSync(join(scratch, 'data-'));

/**
 * Returns the path of a Go program that "make bench" has built.
 * @param {'server' | 'floor'} name
 */
export const built = (name) => join(import.meta.dirname, '../../../.build/bench', name);

async function freePort() {
  const probe = createServer().listen(0, HOST);
  await once(probe, 'listening');
  const { port } = /** @type {import('node:net').AddressInfo} */ (probe.address());
  await once(probe.close(), 'close');
  return port;
}

/** @param {number} port */
async function accepts(port) {
  const socket = connect(port, HOST);
  try {
    await once(socket, 'connect');
    return true;
  } catch {
    return false;
  } finally {
    socket.destroy();
  }
}

/**
 * Starts a program, and returns once it accepts connections. If it ever exits unasked, so does the benchmark.
 * @param {string} program
 * @param {(host: string, port: number) => string[]} argumentsFor
 * @returns {Promise<Listener>}
 */
export async function listen(program, argumentsFor) {
  const port = await freePort();
  const inherited = Object.entries(process.env).filter(([name]) => !name.startsWith('DOUBLECROSS_'));
  const child = spawn(program, argumentsFor(HOST, port), {
    env: { ...Object.fromEntries(inherited), NODE_ENV: 'production' },
  });
  running.add(child);

  let lastOutput = '';
  for (const stream of [child.stdout, child.stderr]) {
    stream.on('data', (data) => {
      lastOutput = (lastOutput + data).slice(-4000);
    });
  }
  child.on('close', (status) => {
    if (running.delete(child)) throw new Error(`${program} exited with status ${status}:\n${lastOutput}`);
  });

  const deadline = Date.now() + START_TIMEOUT_MS;
  while (!(await accepts(port))) {
    if (Date.now() > deadline) throw new Error(`${program} never listened:\n${lastOutput}`);
    await sleep(10);
  }
  return { pid: Number(child.pid), address: `${HOST}:${port}` };
}

/** Starts a Redis that writes nothing to disk. */
export function startRedis() {
  return listen('redis-server', (host, port) => [
    '--bind',
    host,
    '--port',
    `${port}`,
    '--dir',
    tempDir(),
    '--save',
    '',
  ]);
}

/**
 * Starts a script of the peers folder.
 * @param {string} script
 */
export function startPeer(script) {
  return listen(process.execPath, (host, port) => [join(import.meta.dirname, 'peers', script), host, `${port}`]);
}

export async function stopAll() {
  const children = [...running];
  running.clear();
  for (const child of children) child.kill('SIGKILL');
  await Promise.all(children.map((child) => once(child, 'close')));
}

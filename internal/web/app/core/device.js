// Which requests and sockets this device answers by itself. The rest of offline play loads on demand.
import { ownNeeds } from './me.js';
import { assets, ENGINE_BYTES, workerScript } from './release.js';
import { recall } from './storage.js';
import { Store } from './store.js';

/** Whether the server is out of reach of an app that can go on without it. */
export const offline = new Store(false);

/** @param {boolean} reached whether the server answered the latest request */
export function noteReach(reached) {
  const lost = !reached && Boolean(navigator.serviceWorker?.controller);
  if (lost !== offline.value) offline.set(lost);
}

noteReach(navigator.onLine);
for (const type of ['online', 'offline']) addEventListener(type, () => noteReach(navigator.onLine));

/** Whether the engine is on this device. */
export const engineHere = new Store(false);

export const ENGINE_URL = `${assets}engine.wasm`;

/** Resolves once engineHere is known. A browser that blocks storage has no engine. */
export const engineKnown = (async () => {
  if (ENGINE_BYTES) engineHere.set(Boolean(await caches.match(ENGINE_URL, { ignoreVary: true })));
})().catch(() => {});

/** Whether a new game is played on this device. */
export const playsHere = () => offline.value && engineHere.value;

/** The start of the key under which a room that is played on this device is stored. */
export const ROOM_KEY = 'device.';

/** @param {string} route */
export const isDeviceRoom = (route) => Boolean(recall(ROOM_KEY + /^api\/rooms\/(\w+)/.exec(route)?.[1]));

/** @param {string} route */
export async function deviceAnswers(route) {
  if (isDeviceRoom(route)) return true;
  if (!/^api\/(analysis|exercise|lessons|positions|puzzles)\b/.test(route)) return false;
  await engineKnown;
  // While the player has a live game that others depend on, the server decides what help they may have.
  const playing = ownNeeds.value.some(({ kind }) => kind === 'game' || kind === 'pairing');
  return playsHere() || (engineHere.value && /^api\/(analysis|exercise)/.test(route) && !playing);
}

/**
 * Has the service worker store the app in this page's language. It resolves to nothing where there can be none.
 * The app does as well without one, so a failure is left for the next visit to mend.
 */
export function registerWorker() {
  const script = new URL(`sw.js?language=${document.documentElement.lang}`, document.baseURI).href;
  return navigator.serviceWorker?.register(workerScript(script)).catch(() => undefined);
}

/** @typedef {Pick<WebSocket, 'onopen' | 'onmessage' | 'onclose' | 'send' | 'close'> & {readyState: number}} Socket */

/**
 * Returns what stands in for the WebSocket of a room on this device.
 * @param {string} route
 * @param {Promise<typeof import('../offline/engine.js')>} loading
 */
export function deviceSocket(route, loading) {
  const closing = new AbortController();
  /** @type {Socket} */
  const socket = {
    readyState: 0,
    onopen: null,
    onmessage: null,
    onclose: null,
    send() {},
    close: () => closing.abort(),
  };
  // A socket that never opens is tried again.
  loading.then(
    ({ connect }) => connect(socket, route, closing.signal),
    () => {},
  );
  return socket;
}

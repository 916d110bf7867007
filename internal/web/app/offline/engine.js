// The page's side of the engine, which runs in a worker and answers as the server would.
/** @import { Socket } from '../core/device.js' */
/** @import { Error as Refused, Room } from '../core/wire.js' */
import { Refusal } from '../core/api.js';
import { account } from '../core/profile.js';
import { assets, workerScript } from '../core/release.js';
import { t } from '../core/text.js';
import { keep, keptRoom } from './kept.js';
import 'texts:offline';

/** A close code that tells a connection not to come back. */
const CLOSE_FINAL = 4400;

/** @typedef {{data?: string, keep?: {log: string[], game: Room}, error?: Refused}} Reply */

/** @type {Worker | undefined} */
let worker;

/** @type {Set<() => void>} for each call that is under way, what ends it */
const calls = new Set();

function startWorker() {
  const started = new Worker(workerScript(`${assets}workers/engine.js`));
  started.onerror = () => {
    started.terminate();
    worker = undefined; // the next call starts another
    for (const end of calls) end();
  };
  return started;
}

/**
 * Begins a call, and returns a function that sends it a command.
 * @param {object} call
 * @param {AbortSignal | null | undefined} signal
 * @param {(data: string) => void} onData
 * @param {(error?: Refused) => void} onEnd
 */
function begin(call, signal, onData, onEnd) {
  const { port1: port, port2: theirs } = new MessageChannel();
  worker ??= startWorker();
  worker.postMessage(null, [theirs]);
  port.postMessage(JSON.stringify(call));
  const end = (/** @type {Refused | undefined} */ error = undefined) => {
    if (!calls.delete(end)) return;
    port.postMessage(null);
    port.close();
    onEnd(error);
  };
  calls.add(end);
  signal?.addEventListener('abort', () => end());
  port.onmessage = ({ data }) => {
    const reply = /** @type {Reply | null} */ (JSON.parse(data));
    if (!reply || reply.error) end(reply?.error);
    else if (reply.keep) keep(reply.keep);
    else if (reply.data) onData(reply.data);
  };
  return (/** @type {string} */ command) => port.postMessage(command);
}

/**
 * Returns a body as JSON carries bytes. A pasted file may be in any encoding.
 * @param {RequestInit['body']} body
 */
async function base64(body) {
  const bytes = new Uint8Array(await new Response(body).arrayBuffer());
  return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(''));
}

/**
 * Answers a route, or throws a Refusal. The body arrives as the engine works it out.
 * @param {string} route
 * @param {RequestInit} init
 * @returns {Promise<Response>}
 */
export async function ask(route, { body, signal }) {
  const [, code, number, rest] = /^api\/rooms\/(\w+)\/games\/(\d+)(.*)/.exec(route) ?? [];
  const game = code ? keptRoom(code)?.games[number] : undefined;
  if (code && !game) throw new Refusal('not_found', t('offline.noSuchGame'));
  if (game && !rest) return new Response(JSON.stringify(game));

  const call = { route, body: await base64(body), game };
  const { readable, writable } = new TextEncoderStream();
  const writer = writable.getWriter();
  const ignore = () => {}; // the reader has gone
  return new Promise((resolve, reject) => {
    const response = new Response(readable);
    const onData = (/** @type {string} */ data) => {
      writer.write(data).catch(ignore);
      resolve(response);
    };
    begin(call, signal, onData, async (error) => {
      writer.close().catch(ignore);
      reject(error ? await Refusal.from(error).worded() : new Refusal('unavailable', t('offline.stopped')));
    });
  });
}

/**
 * Opens a room's socket. Only the tab that opened it last plays, so that no two store different moves.
 * @param {Socket} socket
 * @param {string} route
 * @param {AbortSignal} closed
 */
export function connect(socket, route, closed) {
  const code = route.split('/')[2];
  const displaced = new AbortController();
  const tell = (/** @type {'onopen' | 'onmessage' | 'onclose'} */ handler, event = {}) =>
    /** @type {((event: object) => void) | null} */ (socket[handler])?.(event);
  const onEnd = (/** @type {Refused | undefined} */ error) => {
    if (displaced.signal.aborted) error = { code: 'stale', message: t('offline.otherTab') };
    if (error) tell('onmessage', { data: JSON.stringify({ type: 'error', ...error }) });
    tell('onclose', { code: error ? CLOSE_FINAL : 0 });
  };
  const play = () => {
    if (closed.aborted) return undefined;
    const call = { route, log: keptRoom(code)?.log, name: account.value?.handle };
    const send = begin(call, displaced.signal, (data) => tell('onmessage', { data }), onEnd);
    Object.assign(socket, { readyState: WebSocket.OPEN, send });
    tell('onopen');
    return new Promise((done) => closed.addEventListener('abort', done));
  };
  navigator.locks
    .request(`doublecross.${code}`, { steal: true }, play)
    .catch(() => {})
    .then(() => displaced.abort());
}

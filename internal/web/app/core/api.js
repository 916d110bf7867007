/** @import { Error as WireError, Info, Phrase, Room, Settings } from './wire.js' */
import { useLayoutEffect, useState } from 'preact/hooks';
import { deviceAnswers, noteReach, playsHere } from './device.js';
import { mayLeaveGames } from './leaving.js';
import { load } from './load.js';
import { account, loseSession, preferences, token } from './profile.js';
import { fromServer } from './release.js';
import { base, navigate, path } from './router.js';
import { Store, useStore } from './store.js';
import { loadArea, said, t } from './text.js';

const TIMEOUT_MS = 15_000;
const INFO_RETRY_MS = 5000;

/** How long a refusal waits for its text before it is shown in the server's English. */
const WORDING_MS = 3000;

/** The refusals that mean that no game can go on. */
const OUTAGES = ['api.storeDown', 'rooms.store_down', 'rooms.store_full'];

/** Something that the server would not do, or could not be asked. Its message is for people. */
export class Refusal extends Error {
  /**
   * @param {string} code one of the protocol's error codes
   * @param {string} message
   * @param {boolean} [outage] the server answered, but cannot reach its store
   * @param {Phrase} [phrase]
   */
  constructor(code, message, outage = false, phrase) {
    super(message);
    this.code = code;
    this.outage = outage;
    this.phrase = phrase;
  }

  /** @param {WireError} error as the server sent it */
  static from({ code, message, phrase }) {
    return new Refusal(code, said(phrase, message), OUTAGES.includes(phrase?.key ?? ''), phrase);
  }

  /** Returns this refusal in the catalogue's words, loading the area that has them. It never rejects. */
  async worded() {
    if (!this.phrase) return this;
    const loading = loadArea(this.phrase.key.split('.')[0]).catch(() => {});
    await Promise.race([loading, new Promise((done) => setTimeout(done, WORDING_MS))]);
    this.message = said(this.phrase, this.message);
    return this;
  }
}

/**
 * Calls a route as this player, and returns the response or throws a Refusal. The server answers, or this device.
 * @param {string} route such as 'api/lobby'
 * @param {RequestInit} [init]
 * @param {string} [bearer] read at once, since whoever asks may sign out before the request leaves
 */
export async function request(route, init = {}, bearer = token()) {
  if (await deviceAnswers(route)) return askDevice(route, init);
  return askServer(route, init, bearer).catch(async (refusal) =>
    (await deviceAnswers(route)) ? askDevice(route, init) : Promise.reject(refusal),
  );
}

/** Returns the page's side of the engine on this device. */
export const loadEngine = () => load(import('../offline/engine.js'));

/** @type {(route: string, init: RequestInit) => Promise<Response>} */
const askDevice = async (route, init) => (await loadEngine()).ask(route, init);

/**
 * @param {string} route
 * @param {RequestInit} init
 * @param {string} bearer
 */
async function askServer(route, init, bearer) {
  const headers = { Authorization: `Bearer ${bearer}`, ...init.headers };
  const response = await fetch(new URL(route, base), { ...init, headers }).catch((error) => {
    if (error.name !== 'AbortError') noteReach(false);
    throw new Refusal('unavailable', t('app.unreachable'));
  });
  const error = response.ok ? null : (await response.json().catch(() => null))?.error;
  noteReach(response.status < 500 || Boolean(error));
  if (response.ok) return response;
  if (error?.code === 'signed_out' && bearer === token()) loseSession();
  if (error?.code) throw await Refusal.from(error).worded();
  const { status } = response;
  // A proxy answers so when none of its servers is ready.
  if (status === 502 || status === 503) throw new Refusal('unavailable', t('app.outage'), true);
  throw new Refusal('unavailable', t('app.serverAnswered', { status }));
}

/** @type {Map<string, unknown>} what some routes answered as the server wrote the page */
const firstAnswers = new Map(Object.entries(fromServer('answers')));
const firstPath = path.value;
path.follow((now) => now === firstPath || firstAnswers.clear());

/**
 * Returns the answer to a route that came with the page, once at most, and only until the person goes elsewhere.
 * @template T
 * @param {string} route
 */
export function firstAnswer(route) {
  const answer = /** @type {T | undefined} */ (firstAnswers.get(route));
  firstAnswers.delete(route);
  return answer;
}

/**
 * Calls a route that takes and answers JSON. An answer with no content gives null.
 * @template T
 * @param {string} route
 * @param {object} [body]
 * @param {string} [method] GET, or POST if there is a body
 * @param {{token?: string, keepalive?: boolean}} [options] another player's token, and whether to outlast the page
 * @returns {Promise<T>}
 */
export async function api(route, body, method = body ? 'POST' : 'GET', { token: bearer, keepalive } = {}) {
  if (method === 'GET' && firstAnswers.has(route)) return /** @type {T} */ (firstAnswer(route));
  const content = body && { body: JSON.stringify(body), headers: { 'Content-Type': 'application/json' } };
  const signal = AbortSignal.timeout(TIMEOUT_MS);
  const response = await request(route, { method, cache: 'no-cache', signal, keepalive, ...content }, bearer);
  return response.status === 204 ? /** @type {T} */ (null) : response.json();
}

/**
 * @template T
 * @typedef {{data?: T, failed?: Refusal}} Polled the latest answer, and why the latest attempt failed if it did
 */

/**
 * Follows a route by asking again and again while the tab is visible.
 * @template T
 * @param {string} route
 * @param {number} everyMs
 * @param {unknown[]} signs a change in one makes the route be asked at once
 * @returns {Polled<T>}
 */
export function usePolled(route, everyMs, ...signs) {
  const [state, setState] = useState({});
  const signedIn = useStore(account);
  // The first request does not wait for a frame to be drawn.
  useLayoutEffect(() => {
    let asking = false;
    let stopped = false;
    const ask = async () => {
      if (asking || document.hidden) return;
      asking = true;
      try {
        const data = await api(route);
        if (!stopped) setState({ data });
      } catch (failed) {
        if (!stopped) setState((last) => ({ ...last, failed }));
      }
      asking = false;
    };
    ask();
    const timer = setInterval(ask, everyMs);
    document.addEventListener('visibilitychange', ask);
    return () => {
      stopped = true;
      clearInterval(timer);
      document.removeEventListener('visibilitychange', ask);
    };
  }, [route, everyMs, signedIn, ...signs]);
  return state;
}

const info = new Store(/** @type {Partial<Info>} */ (firstAnswer('api/info') ?? {}));
let infoAsked = 'version' in info.value;

/** Asks the server about itself, again and again until it answers. */
function askInfo() {
  infoAsked = true;
  api('api/info').then(
    (answer) => info.set(answer),
    () => setTimeout(askInfo, INFO_RETRY_MS),
  );
}

/** Returns what the server says of itself, which is empty until it has answered. */
export function useInfo() {
  if (!infoAsked) askInfo();
  return useStore(info);
}

/**
 * Returns a page's address as others should open it.
 * @param {string} page such as 'r/CODE'
 */
export function useLink(page) {
  const { publicUrl } = useInfo();
  return new URL(page, publicUrl ? `${publicUrl}/` : base);
}

/** Reports whether this player may choose a name: an account has its handle, and a server may make names up. */
export function useOwnName() {
  const signedIn = useStore(account);
  return !useInfo().generatedNames && !signedIn;
}

/** The codes of rooms in which this player sits down on arriving. */
export const seatWanted = new Set();

/**
 * Makes a room, on this device if the server is out of reach, and goes there.
 * @param {Partial<Settings>} settings
 * @param {{sit?: boolean}} [options] without sitting, the player only hosts or watches
 * @returns {Promise<boolean>} false if the player chose to stay with another game
 */
export async function openRoom(settings, { sit = true } = {}) {
  if (!(await mayLeaveGames())) return false;
  /** @type {Room} */
  const room = playsHere()
    ? await (await askDevice('api/rooms', { body: JSON.stringify(settings) })).json()
    : await api('api/rooms', settings);
  if (sit && room.status === 'waiting') seatWanted.add(room.code);
  navigate(`r/${room.code}`);
  return true;
}

/** @typedef {Pick<Settings, 'cols' | 'rows' | 'clock' | 'rated'> & {seats: number}} QuickTerms */

/**
 * Returns the room in which this player waits for an opponent, or in time a bot.
 * @param {QuickTerms} terms
 * @returns {Promise<Room>}
 */
export function findOpponent({ cols, rows, seats, clock, rated }) {
  return api('api/quick', { name: preferences.value.name, cols, rows, seats, clock, rated: rated || undefined });
}

/** @param {QuickTerms} terms */
export async function quickPlay(terms) {
  if (!(await mayLeaveGames())) return;
  navigate(`r/${(await findOpponent(terms)).code}`);
}

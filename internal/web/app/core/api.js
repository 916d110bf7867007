/** @import { Info, Phrase, Room, Settings } from './types.js' */
import { useEffect, useState } from 'preact/hooks';
import { preferences, signOut, token } from './profile.js';
import { base, navigate } from './router.js';
import { Store, useStore } from './store.js';
import { said, t } from './text.js';

const TIMEOUT_MS = 15_000;
const INFO_RETRY_MS = 5000;

/** Something that the server would not do, or could not be asked. Its message is for people. */
export class Refusal extends Error {
  /**
   * @param {string} code one of the protocol's error codes
   * @param {string} message
   */
  constructor(code, message) {
    super(message);
    this.code = code;
  }

  /** @param {{code: string, message: string, phrase?: Phrase}} error as the server sent it */
  static from({ code, message, phrase }) {
    return new Refusal(code, said(phrase, message));
  }
}

/**
 * Calls a route as this player, and returns the response or throws a Refusal.
 * @param {string} route such as 'api/lobby'
 * @param {RequestInit} [init]
 */
export async function request(route, init = {}) {
  const bearer = token();
  const headers = { Authorization: `Bearer ${bearer}`, ...init.headers };
  const response = await fetch(new URL(route, base), { ...init, headers }).catch(() => {
    throw new Refusal('unavailable', t('app.unreachable'));
  });
  if (response.ok) return response;
  const error = (await response.json().catch(() => null))?.error;
  if (error?.code === 'signed_out' && bearer === token()) signOut();
  if (error?.code) throw Refusal.from(error);
  throw new Refusal('unavailable', t('app.serverAnswered', { status: response.status }));
}

/**
 * Calls a route that takes and answers JSON. An answer with no content gives null.
 * @template T
 * @param {string} route
 * @param {object} [body]
 * @param {string} [method] GET, or POST if there is a body
 * @returns {Promise<T>}
 */
export async function api(route, body, method = body ? 'POST' : 'GET') {
  const content = body && { body: JSON.stringify(body), headers: { 'Content-Type': 'application/json' } };
  const signal = AbortSignal.timeout(TIMEOUT_MS);
  const response = await request(route, { method, cache: 'no-cache', signal, ...content });
  return response.status === 204 ? /** @type {T} */ (null) : response.json();
}

/**
 * Follows a route by asking again and again while the tab is visible.
 * @template T
 * @param {string} route
 * @param {number} everyMs
 * @returns {{data?: T, failed?: boolean}} the latest answer, and whether the latest attempt failed
 */
export function usePolled(route, everyMs) {
  const [state, setState] = useState({});
  useEffect(() => {
    let asking = false;
    const ask = async () => {
      if (asking || document.hidden) return;
      asking = true;
      try {
        setState({ data: await api(route) });
      } catch {
        setState((last) => ({ ...last, failed: true }));
      }
      asking = false;
    };
    ask();
    const timer = setInterval(ask, everyMs);
    document.addEventListener('visibilitychange', ask);
    return () => {
      clearInterval(timer);
      document.removeEventListener('visibilitychange', ask);
    };
  }, [route, everyMs]);
  return state;
}

const info = new Store(/** @type {Partial<Info>} */ ({}));
let infoAsked = false;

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

/** The codes of rooms in which this player sits down on arriving. */
export const seatWanted = new Set();

/**
 * Makes a room and goes there.
 * @param {Partial<Settings>} settings
 * @param {{sit?: boolean}} [options] without sitting, the player only hosts or watches
 */
export async function openRoom(settings, { sit = true } = {}) {
  /** @type {Room} */
  const room = await api('api/rooms', settings);
  if (sit && room.status === 'waiting') seatWanted.add(room.code);
  navigate(`r/${room.code}`);
}

/**
 * Finds an opponent, or in time a bot, and goes to the room.
 * @param {Partial<Pick<Room, 'cols' | 'rows' | 'clock'>> & {seats?: number}} [wish]
 */
export async function quickPlay(wish) {
  /** @type {Room} */
  const room = await api('api/quick', { name: preferences.value.name, ...wish });
  navigate(`r/${room.code}`);
}

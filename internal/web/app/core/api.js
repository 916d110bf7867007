/** @import { Info, Room, Settings } from './types.js' */
import { useEffect, useState } from 'preact/hooks';
import { preferences, token } from './profile.js';
import { base, navigate } from './router.js';

const TIMEOUT_MS = 15_000;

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
}

/**
 * Calls a route as this player, and returns the response or throws a Refusal.
 * @param {string} route such as 'api/lobby'
 * @param {RequestInit} [init]
 */
export async function request(route, init = {}) {
  const headers = { Authorization: `Bearer ${token}`, ...init.headers };
  const response = await fetch(new URL(route, base), { ...init, headers }).catch(() => {
    throw new Refusal('unavailable', 'The server cannot be reached. Check your connection and try again.');
  });
  if (response.ok) return response;
  const refusal = (await response.json().catch(() => null))?.error;
  throw new Refusal(refusal?.code ?? 'unavailable', refusal?.message ?? `The server answered ${response.status}.`);
}

/**
 * Gets JSON from a route, or posts to it if there is a body.
 * @template T
 * @param {string} route
 * @param {object} [body]
 * @returns {Promise<T>}
 */
export async function api(route, body) {
  const post = body && { method: 'POST', body: JSON.stringify(body), headers: { 'Content-Type': 'application/json' } };
  return (await request(route, { cache: 'no-cache', signal: AbortSignal.timeout(TIMEOUT_MS), ...post })).json();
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

/** @returns {Partial<Info>} empty until the server has answered */
export const useInfo = () => usePolled('api/info', 60_000).data ?? {};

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

// Who is using this browser, and how they like things.
import { recall, remember } from './storage.js';
import { Store } from './store.js';

/**
 * Returns random hexadecimal text. getRandomValues, unlike randomUUID, exists on plain http.
 * @param {number} bytes
 */
export function randomText(bytes) {
  return Array.from(crypto.getRandomValues(new Uint8Array(bytes)), (b) => b.toString(16).padStart(2, '0')).join('');
}

if (!/^[\w-]{22,128}$/.test(recall('token'))) remember('token', randomText(16));

/** The secret that makes this browser the same player on every visit. */
export const token = recall('token');

const DEFAULTS = {
  name: '',
  theme: 'system',
  sound: true,
  confirmTouch: false,
  coordinates: false,
  wish: { side: '5', seats: '2', clock: '0' }, // the terms of Play now, as the home page's fields have them
};

/** @returns {typeof DEFAULTS} */
function load() {
  try {
    return { ...DEFAULTS, ...JSON.parse(recall('preferences')) };
  } catch {
    return DEFAULTS;
  }
}

export const preferences = new Store(load());

/** @param {Partial<typeof DEFAULTS>} changes */
export function prefer(changes) {
  preferences.set({ ...preferences.value, ...changes });
  remember('preferences', JSON.stringify(preferences.value));
}

addEventListener('storage', () => preferences.set(load()));

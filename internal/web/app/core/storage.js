// Small values kept between visits. Where the browser blocks storage they ride in the tab's
// history instead, which still survives a reload and the Back button.
import { Store } from './store.js';

const PREFIX = 'doublecross.';

/** @type {Record<string, string>} */
const unstored = { ...history.state };

/** The key that was last remembered or forgotten. */
export const written = new Store('token');

/** The state that every history entry must carry. */
export const historyState = () => unstored;

/** @param {string} key */
export function recall(key) {
  try {
    return unstored[key] ?? localStorage.getItem(PREFIX + key) ?? '';
  } catch {
    return '';
  }
}

/**
 * @param {string} key
 * @param {string} value
 */
export function remember(key, value) {
  try {
    localStorage.setItem(PREFIX + key, value);
    delete unstored[key];
  } catch {
    unstored[key] = value;
    history.replaceState(unstored, '');
  }
  written.set(key);
}

/**
 * Returns the keys that begin with a text.
 * @param {string} start
 */
export function keysFrom(start) {
  const keys = Object.keys(unstored);
  try {
    for (const key of Object.keys(localStorage)) if (key.startsWith(PREFIX)) keys.push(key.slice(PREFIX.length));
  } catch {
    // Storage is blocked, so all is in the history.
  }
  return [...new Set(keys)].filter((key) => key.startsWith(start));
}

/** @param {string} key */
export function forget(key) {
  delete unstored[key];
  try {
    localStorage.removeItem(PREFIX + key);
  } catch {
    history.replaceState(unstored, '');
  }
  written.set(key);
}

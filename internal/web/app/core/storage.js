// Small values kept between visits. Where the browser blocks storage they ride in the tab's
// history instead, which still survives a reload and the Back button.
import { Store } from './store.js';

const PREFIX = 'doublecross.';

/** @type {Record<string, string>} */
const unstored = { ...history.state };

/** Begins the keys of all that is kept for a pupil. */
const PUPILS = 'pupil.';

/** A cookie with no expiry ends with the browser, and so does a sign-in on a shared computer. */
export const STILL_OPEN = 'doublecross.open=1';

/** @returns {import('./profile.js').Account | null} */
export function storedAccount() {
  try {
    const stored = JSON.parse(unstored.account ?? localStorage.getItem(`${PREFIX}account`));
    const lapsed = stored.shared && !document.cookie.includes(STILL_OPEN);
    return typeof stored.token === 'string' && !lapsed ? stored : null;
  } catch {
    return null;
  }
}

/** Returns the id of the pupil who is signed in on this browser now, or ''. */
export function storedPupil() {
  const stored = storedAccount();
  return stored?.class ? stored.player : '';
}

/** The pupil for whom this page was loaded, or ''. Pupils share devices, so each one's values lie apart. */
export const pagePupil = storedPupil();

const drawerOf = (/** @type {string} */ pupil) => pupil && `${PUPILS}${pupil}.`;
const placed = (/** @type {string} */ key) => (key === 'account' ? key : drawerOf(pagePupil) + key);

/** The key that was last remembered or forgotten. */
export const written = new Store('token');

/** The state that every history entry must carry. */
export const historyState = () => unstored;

/** @param {string} key */
export function recall(key) {
  try {
    return unstored[placed(key)] ?? localStorage.getItem(PREFIX + placed(key)) ?? '';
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
    localStorage.setItem(PREFIX + placed(key), value);
    delete unstored[placed(key)];
  } catch {
    unstored[placed(key)] = value;
    history.replaceState(unstored, '');
  }
  written.set(key);
}

function allKeys() {
  const keys = Object.keys(unstored);
  try {
    for (const key of Object.keys(localStorage)) if (key.startsWith(PREFIX)) keys.push(key.slice(PREFIX.length));
  } catch {
    // Storage is blocked, so all is in the history.
  }
  return [...new Set(keys)];
}

/**
 * Returns the keys that begin with a text.
 * @param {string} start
 */
export const keysFrom = (start) =>
  allKeys().flatMap((key) => (key.startsWith(placed(start)) ? [key.slice(drawerOf(pagePupil).length)] : []));

/** @param {string} key as it is stored */
function erase(key) {
  delete unstored[key];
  try {
    localStorage.removeItem(PREFIX + key);
  } catch {
    history.replaceState(unstored, '');
  }
}

/** @param {string} key */
export function forget(key) {
  erase(placed(key));
  written.set(key);
}

/** Erases what was kept for any pupil but the one who is signed in. */
export function erasePastPupils() {
  const own = drawerOf(storedPupil());
  for (const key of allKeys()) if (key.startsWith(PUPILS) && !(own && key.startsWith(own))) erase(key);
}

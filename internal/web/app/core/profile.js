// Who is using this browser, and how they like things.
import { restoreGuest } from './keepsake.js';
/** @import { PushKind } from './wire.js' */
import {
  erasePastPupils,
  forget,
  historyState,
  pagePupil,
  recall,
  remember,
  STILL_OPEN,
  storedAccount,
  storedPupil,
} from './storage.js';
import { Store } from './store.js';

/**
 * Returns random hexadecimal text. getRandomValues, unlike randomUUID, exists on plain http.
 * @param {number} bytes
 */
export function randomText(bytes) {
  return Array.from(crypto.getRandomValues(new Uint8Array(bytes)), (b) => b.toString(16).padStart(2, '0')).join('');
}

erasePastPupils();
restoreGuest();

/** Whether this page made the guest's token, so that no room can know them yet. */
export const newGuest = !/^[\w-]{22,128}$/.test(recall('token'));
if (newGuest) remember('token', randomText(16));

/** @typedef {{token: string, player: string, handle: string, shared?: boolean, class?: string}} Account class is a pupil's */

if (recall('account') && !storedAccount()) forget('account');

/** Who is signed in on this browser, or null for a guest. Every tab follows it. */
export const account = new Store(storedAccount());

// However a session ends, the account's progress does not stay behind.
account.follow((who) => who || forget('learn.account'));

/**
 * Loads the site afresh if a pupil has come or gone, so that nothing of one person is left in memory
 * for the next. It reports whether it does. A reload, unlike a new address, keeps the history's state.
 * @param {string} [landing] the page to load if nobody is signed in now
 */
function restartForPupil(landing = 'card') {
  if (storedPupil() === pagePupil) return false;
  erasePastPupils();
  history.replaceState(historyState(), '', new URL(recall('account') ? './' : landing, document.baseURI));
  document.body.hidden = true;
  window.onbeforeunload = null; // Nobody may choose to stay.
  location.reload();
  return true;
}

let guestToken = recall('token');

/** Returns the secret by which the server knows this player: the session's, or else the guest's. */
export const token = () => account.value?.token ?? guestToken;

/**
 * @param {Account} session
 * @param {{tookGuest?: boolean, shared?: boolean}} [options] tookGuest says that the account has taken over the guest's
 *   games, so the guest who is left after signing out must be a new one
 */
export function signIn({ token, player, handle, class: code }, { tookGuest = false, shared = false } = {}) {
  // biome-ignore lint/suspicious/noDocumentCookie: the Cookie Store API needs https.
  if (shared) document.cookie = `${STILL_OPEN}; path=/; samesite=strict`;
  const kept = { token, player, handle, shared, class: code };
  remember('account', JSON.stringify(kept));
  if (restartForPupil()) return;
  if (tookGuest) {
    guestToken = randomText(16);
    remember('token', guestToken);
  }
  account.set(kept);
}

/** Whether this tab is trading its session for a new one, so that the old one's end is no news. */
let renewing = false;

/** @param {() => Promise<Account>} renew ends the session, and returns the one that follows it */
export async function renewSession(renew) {
  const shared = account.value?.shared;
  renewing = true;
  try {
    signIn(await renew(), { shared });
  } finally {
    renewing = false;
  }
}

/** Forgets the session here. Ending it on the server is the caller's job. */
export function signOut() {
  signedOutElsewhere.set('');
  forget('account');
  if (!restartForPupil()) account.set(null);
}

/** The handle of the account whose session the server has ended, until the person has read that. */
export const signedOutElsewhere = new Store('');

/** Is signOut for a session that the person did not end here. */
export function loseSession() {
  if (renewing) return;
  const stored = storedAccount(); // Another tab may have renewed it a moment ago.
  if (stored && stored.token !== account.value?.token) return account.set(stored);
  const handle = account.value?.handle ?? '';
  forget('account');
  if (restartForPupil('card?ended')) return;
  signOut();
  signedOutElsewhere.set(handle);
}

const DEFAULTS = {
  name: '',
  theme: 'system',
  sound: true,
  confirmTouch: false,
  coordinates: false,
  hideSpectators: false,
  hidden: /** @type {string[]} */ ([]), // the players whose chat is not shown
  rated: false,
  notify: false,
  notifyOff: /** @type {PushKind[]} */ ([]),
  notifyFor: '', // the account whose notifications this device gets
  engine: '', // 'wanted' or 'removed', once it has been fetched for offline play
  nextGame: true, // a move in a slow game leads to the next one that waits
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

addEventListener('pageshow', () => restartForPupil()); // The Back button may bring a whole page back.
addEventListener('storage', () => {
  if (restartForPupil()) return;
  preferences.set(load());
  guestToken = recall('token') || guestToken;
  const stored = storedAccount();
  if (stored) signedOutElsewhere.set('');
  if (JSON.stringify(stored) !== JSON.stringify(account.value)) account.set(stored);
});

// What a person has solved. A guest's progress is in the browser's storage. An account's is merged on
// the server, and the copy that waits here for a network goes when they sign out.
/** @import { Progress as Merged, Puzzle } from '../core/wire.js' */
import { api } from '../core/api.js';
import { account } from '../core/profile.js';
import { forget, recall, remember } from '../core/storage.js';
import { Store } from '../core/store.js';

const FIRST_RATING = 800;
const LOWEST_RATING = 400;
const RETRY_MS = 10_000;

/** The most that one puzzle changes the rating. */
const RATING_STEP = 40;

/** How many of the latest puzzles are remembered, and so not offered again. The server takes no more. */
export const PUZZLES_KEPT = 200;

/** @typedef {Required<Merged>} Progress */
/** @typedef {{player: string, known: Progress, unsaved: boolean}} Copy an account's progress, as this browser has it */

/** @type {Progress} */
const NONE = { exercises: [], rating: FIRST_RATING, rated: 0, tried: [], solved: [] };

/** @param {string} key */
function stored(key) {
  try {
    return JSON.parse(recall(key));
  } catch {
    return null;
  }
}

/** @returns {Copy | null} */
function accountCopy() {
  const copy = stored('learn.account');
  return copy && copy.player === account.value?.player ? copy : null;
}

/**
 * Reads the storage afresh, since another tab may have added to it.
 * @returns {Progress}
 */
const current = () => ({ ...NONE, ...(account.value ? accountCopy()?.known : stored('learn')) });

export const progress = new Store(NONE);

/** Why an account's progress is not as the server has it: none has arrived, or some has yet to be saved. */
export const progressTrouble = new Store(/** @type {'' | 'unloaded' | 'unsaved'} */ (''));

/**
 * @param {Progress} known
 * @param {boolean} unsaved
 */
function keep(known, unsaved) {
  if (account.value) remember('learn.account', JSON.stringify({ player: account.value.player, known, unsaved }));
  else remember('learn', JSON.stringify(known));
  progress.set(known);
}

let syncing = Promise.resolve();
let retry = 0;

/** Has the server merge what is unsaved, and takes what it then holds. It tries again until that works. */
export function syncProgress() {
  const exchange = async () => {
    const [who, sent] = [account.value, accountCopy()];
    clearTimeout(retry);
    if (!who) return;
    try {
      /** @type {Merged} */
      const merged = await api('api/me/progress', sent?.unsaved ? sent.known : undefined);
      // What was solved meanwhile has an exchange of its own to come.
      if (account.value !== who || JSON.stringify(accountCopy()) !== JSON.stringify(sent)) return;
      keep({ ...NONE, ...merged }, false);
      progressTrouble.set('');
    } catch {
      if (account.value !== who) return;
      const copy = accountCopy();
      progressTrouble.set(copy ? (copy.unsaved ? 'unsaved' : '') : 'unloaded');
      retry = setTimeout(syncProgress, RETRY_MS);
    }
  };
  syncing = syncing.then(exchange);
  return syncing;
}

/** Resolves once an account's progress has arrived, or has failed to. */
export const progressLoaded = () => syncing;

account.follow(() => {
  progress.set(current());
  progressTrouble.set('');
  syncProgress();
});
addEventListener('online', syncProgress);

/** Reports whether this browser's guest has solved or tried anything. */
export const guestHasProgress = () => recall('learn') !== '';

/** Gives the guest's progress to the account that has just signed in. */
export function bringProgress() {
  if (!guestHasProgress()) return;
  keep({ ...NONE, ...stored('learn') }, true);
  forget('learn');
  syncProgress();
}

/** @param {(before: Progress) => Progress} change */
function record(change) {
  keep(change(current()), true);
  syncProgress();
}

/**
 * @param {string[]} items
 * @param {string} item
 */
const adding = (items, item) => (items.includes(item) ? items : [...items, item]);

/**
 * @param {Progress} of
 * @param {string} lesson
 * @param {number} index
 */
export const hasSolved = (of, lesson, index) => of.exercises.includes(`${lesson}/${index}`);

/**
 * @param {string} lesson
 * @param {number} index
 */
export const recordExercise = (lesson, index) =>
  record((before) => ({ ...before, exercises: adding(before.exercises, `${lesson}/${index}`) }));

/** @param {Puzzle} puzzle */
export const recordSolved = ({ id }) =>
  record((before) => ({ ...before, solved: adding(before.solved, id).slice(-PUZZLES_KEPT) }));

/**
 * Rates the first try at a puzzle as a game against it, by Elo's formula.
 * @param {Puzzle} puzzle
 * @param {boolean} won it was solved with no hint and no wrong move
 */
export const recordTry = ({ id, rating }, won) =>
  record((before) => {
    if (before.tried.includes(id)) return before;
    const expected = 1 / (1 + 10 ** ((rating - before.rating) / 400));
    return {
      ...before,
      rating: Math.max(before.rating + Math.round(RATING_STEP * (Number(won) - expected)), LOWEST_RATING),
      rated: before.rated + 1,
      tried: [...before.tried, id].slice(-PUZZLES_KEPT),
    };
  });

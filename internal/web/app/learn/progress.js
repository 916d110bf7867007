// What a person has solved. A guest's progress is in the browser's storage. An account's is on the
// server, and only in memory here, so that signing out leaves none of it on a shared computer.
/** @import { Puzzle } from '../core/wire.js' */
import { api } from '../core/api.js';
import { account } from '../core/profile.js';
import { forget, recall, remember } from '../core/storage.js';
import { Store } from '../core/store.js';

const ROUTE = 'api/me/data/learn';
const FIRST_RATING = 800;
const LOWEST_RATING = 400;

/** The most that one puzzle changes the rating. */
const RATING_STEP = 40;

/** How many of the latest puzzles are remembered, and so not offered again. The server takes no more. */
export const PUZZLES_KEPT = 200;

/**
 * @typedef {object} Progress
 * @property {string[]} exercises the lessons' solved ones, each as "LESSON/INDEX"
 * @property {number} rating
 * @property {number} rated how many puzzles have counted towards the rating
 * @property {string[]} tried the ids of the latest of them
 * @property {string[]} solved the ids of the latest puzzles played to the end, with or without help
 */

/** @type {Progress} */
const NONE = { exercises: [], rating: FIRST_RATING, rated: 0, tried: [], solved: [] };

/** @returns {Progress} */
function guestProgress() {
  try {
    return { ...NONE, ...JSON.parse(recall('learn')) };
  } catch {
    return NONE;
  }
}

export const progress = new Store(NONE);

/** @typedef {(before: Progress) => Progress} Change */

/** @type {Change[]} an account's changes that the server does not have yet */
let unsaved = [];
let syncing = Promise.resolve();

/** @param {Progress} stored */
const withUnsaved = (stored) => unsaved.reduce((before, change) => change(before), stored);

/**
 * Applies the unsaved changes to what the server holds now, so that another device's progress is kept.
 * An account with none yet takes over the guest's. After a failure, the next change tries again.
 */
function sync() {
  const who = account.value;
  const exchange = async () => {
    if (account.value !== who) return;
    const stored = /** @type {Partial<Progress>} */ (await api(ROUTE));
    if (account.value !== who) return;
    const takesOver = Object.keys(stored).length === 0 && recall('learn') !== '';
    const [merged, sent] = [withUnsaved(takesOver ? guestProgress() : { ...NONE, ...stored }), [...unsaved]];
    progress.set(merged);
    if (takesOver || sent.length > 0) await api(ROUTE, merged, 'PUT');
    if (takesOver) forget('learn');
    unsaved = unsaved.filter((change) => !sent.includes(change));
  };
  syncing = syncing.then(exchange).catch(() => {});
}

/** Resolves once an account's progress has arrived, or has failed to. */
export const progressLoaded = () => syncing;

account.follow((who) => {
  unsaved = [];
  progress.set(who ? NONE : guestProgress());
  if (who) sync();
});

/** @param {Change} change it must have no effect a second time, since a save whose answer is lost is repeated */
function record(change) {
  if (account.value) {
    unsaved.push(change);
    progress.set(change(progress.value));
    sync();
  } else {
    progress.set(change(guestProgress())); // another tab may have added to it
    remember('learn', JSON.stringify(progress.value));
  }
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

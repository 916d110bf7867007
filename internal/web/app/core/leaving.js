// Anything that would cost a game asks first.
/** @import { Need, NeedsUpdate, Room } from './wire.js' */
import { api } from './api.js';
import { offline } from './device.js';
import { needsFollowed, ownNeeds } from './me.js';
import { account } from './profile.js';
import { path } from './router.js';
import { recall } from './storage.js';
import { Store } from './store.js';

/**
 * What leaving a live game would put at risk.
 * @typedef {object} Stake
 * @property {Room['ifAway']} [ifAway] what staying away comes to, as the server says
 * @property {boolean} [timed] its clock would run on
 * @property {boolean} [paused] by an organiser, and its players are led back when it goes on
 */

/** The stake in the game on this page, unless it would wait for the player. */
export const stakeHere = new Store(/** @type {Stake | null} */ (null));

/** The question that the page is asking. */
export const leaving = new Store(/** @type {Stake & {answer: (leave: boolean) => void} | null} */ (null));

/** @param {Stake | null | undefined} stake */
function ask(stake) {
  if (!stake) return Promise.resolve(true);
  return new Promise((/** @type {(leave: boolean) => void} */ resolve) => {
    const answer = (/** @type {boolean} */ leave) => {
      leaving.set(null);
      resolve(leave);
    };
    leaving.set({ ...stake, answer });
  });
}

// A question is about the page on which it was asked, and the game that was on it then.
for (const store of [path, stakeHere]) store.follow(() => leaving.value?.answer(false));

/** Returns the stake here if leaving would lose the game. In a casual one with no clock it costs little. */
const lostByLeaving = () => (stakeHere.value?.ifAway === 'forfeit' || stakeHere.value?.timed ? stakeHere.value : null);

// Only the browser can ask before the tab closes or goes to another site, as Back does from an invitation.
stakeHere.follow(() => {
  window.onbeforeunload = lostByLeaving() && (() => 'ask');
});

/** Resolves to whether the player may be taken to another page. */
export const mayLeavePage = () => ask(stakeHere.value?.paused ? null : lostByLeaving());

/** Is mayLeavePage for a step after which the player may well not come back: Leave, or a tap on a notification. */
export const mayLeaveRoom = () => ask(stakeHere.value);

/**
 * Returns the greatest stake that the player has in a live game, on any page.
 * @param {Need[]} needs
 */
function greatestStake(needs) {
  // The page hears of its own game's end before the player's socket does.
  const elsewhere = needs.filter(({ room }) => path.value !== `r/${room}`);
  const stakes = [stakeHere.value, ...elsewhere].filter((stake) => stake?.ifAway);
  return stakes.find((stake) => stake?.ifAway === 'forfeit') ?? stakes[0];
}

/** How long a step waits to hear whether it would cost a game. */
const NEEDS_MS = 2000;

/**
 * Resolves to ownNeeds, which a page that has only just loaded must ask the server for. It never rejects.
 * @returns {Promise<Need[]>}
 */
async function currentNeeds() {
  if (needsFollowed.value || offline.value || !(account.value || recall('expecting'))) return ownNeeds.value;
  /** @type {Promise<NeedsUpdate | null>} */
  const answer = Promise.race([api('api/me/needs'), new Promise((done) => setTimeout(done, NEEDS_MS, null))]);
  return (await answer.catch(() => null))?.needs ?? ownNeeds.value;
}

/**
 * Resolves to whether the player means to give up their live games, on any page, for something else.
 * @param {string} [except] a tournament whose games do not count
 */
export async function mayLeaveGames(except = '') {
  return ask(greatestStake((await currentNeeds()).filter(({ tournament }) => tournament !== except)));
}

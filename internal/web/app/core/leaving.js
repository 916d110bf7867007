// Anything that would cost a game asks first.
import { ownNeeds } from './me.js';
import { Store } from './store.js';

/**
 * What leaving a live game would put at risk.
 * @typedef {object} Stake
 * @property {boolean} strict it is rated or in a tournament, so that staying away loses it
 * @property {boolean} [timed] its clock would run on
 */

/** The stake in the game on this page, if others play in it or its result counts. */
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

/** Resolves to whether the player may be taken to another page. In a casual game with no clock that costs little. */
export const mayLeavePage = () => ask(stakeHere.value?.strict || stakeHere.value?.timed ? stakeHere.value : null);

/** Reports whether the player has a live game, on any page, that staying away would lose. */
export const gameAtStake = () =>
  ownNeeds.value.some(({ kind, rated, paused }) => !paused && (kind === 'pairing' || (kind === 'game' && rated)));

/** Resolves to whether the player means to give up their live games, on any page, for something else. */
export const mayLeaveGames = () => ask(gameAtStake() ? { strict: true } : stakeHere.value);

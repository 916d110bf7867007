// What reaches a player on any page. challenge/inbox.js fills these from the player's own socket, and is
// loaded only for someone who can have news: an account, or a guest with a seat, a tournament or a challenge.
/** @import { Need, Summary } from './wire.js' */
import { account } from './profile.js';
import { path } from './router.js';
import { forget, recall, remember } from './storage.js';
import { Store } from './store.js';

/** The player's unfinished games. Only the slow ones are kept up to date. */
export const ownGames = new Store(/** @type {Summary[]} */ ([]));

/** Where the player is needed now, the most pressing first. */
export const ownNeeds = new Store(/** @type {Need[]} */ ([]));

/** Whether the player's socket is keeping ownNeeds. */
export const needsFollowed = new Store(false);

/** What the tab's title says first, such as that it is the player's turn in another game. */
export const tabNote = new Store('');

/** Whether the page shows a live game of the player's, which nothing may lead them away from. */
export const inLiveGame = new Store(false);

/** Whether this browser's guest has something to hear of. */
export const expecting = new Store(Boolean(recall('expecting')));

/** An account always listens, and leaves no mark here for whoever uses the browser next. */
export function expectNews(expected = true) {
  if (account.value) return;
  if (expected) remember('expecting', '1');
  else forget('expecting');
  expecting.set(expected);
}

/** Is expectNews from the next page on, for a guest whose page tells them all that there is to hear. */
export function expectNewsLater() {
  if (!account.value) remember('expecting', '1');
}

path.follow(() => recall('expecting') && expecting.set(true));

/**
 * Returns the slow games in which it is the player's turn, soonest deadline first.
 * @param {Summary[]} games
 */
export const dueGames = (games) =>
  games
    .filter((game) => game.days && game.yourTurn)
    .sort((a, b) => Date.parse(a.deadline ?? '') - Date.parse(b.deadline ?? ''));

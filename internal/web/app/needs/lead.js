// Calls a player to wherever they are newly needed, and takes them to a tournament's game if they are free.
/** @import { Need } from '../core/wire.js' */
import { inLiveGame, ownNeeds } from '../core/me.js';
import { navigate, path } from '../core/router.js';
import { sound } from '../core/sound.js';
import { announce } from '../ui/notices.js';
import { headlineOf, pageOf } from './card.js';

/** How long a room stays on the screen, so that its result can be read, when the next game is waiting. */
const RESULT_MS = 2500;

/** @type {Set<string>} the pages that this tab has shown, so that a player who leaves one is not pulled back */
const visited = new Set();

/** @type {Set<string>} the keys of the needs that this tab has told of */
const told = new Set();

let timer = 0;

/** A wall is on a projector, which must neither leave it nor show its owner's games. */
export const onWall = () => /^t\/.*\/wall$/.test(path.value);

/**
 * Reports whether a need is for something that is going on now. A challenge has a card and a sound of its own.
 * @param {Need} need
 */
export const isLive = ({ kind }) => ['pairing', 'game', 'table', 'tournament'].includes(kind);

export function startLeading() {
  for (const store of [path, ownNeeds, inLiveGame]) store.follow(look);
  document.addEventListener('visibilitychange', look);
}

function look() {
  visited.add(path.value);
  clearTimeout(timer);
  if (onWall()) return;
  const elsewhere = ownNeeds.value.filter((need) => isLive(need) && !visited.has(pageOf(need)));
  for (const need of elsewhere.filter(({ key, present }) => !told.has(key) && !present)) {
    told.add(need.key);
    sound('start');
    announce(headlineOf(need));
  }
  // A hidden tab would make its player seem to be at the board.
  const pairing = elsewhere.find(({ kind }) => kind === 'pairing');
  if (pairing && !inLiveGame.value && !document.hidden) {
    timer = setTimeout(() => navigate(pageOf(pairing)), path.value.startsWith('r/') ? RESULT_MS : 0);
  }
}

// Calls a player to wherever they are newly needed, and if they are free takes them to a tournament's game,
// or a pupil to their class's tournament.
/** @import { Need } from '../core/wire.js' */
import { api } from '../core/api.js';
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

/** @type {Set<string>} the keys of those that were last seen paused */
const paused = new Set();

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
  if (navigator.userActivation?.hasBeenActive !== false) return;
  // After a reload the browser allows no sound until the page is touched, so a call is made again then.
  const untouched = new AbortController();
  const callAgain = () => {
    untouched.abort();
    told.clear();
    look();
  };
  for (const touch of ['click', 'keyup']) addEventListener(touch, callAgain, { signal: untouched.signal });
}

function look() {
  // A game that goes on after a pause calls its players as a new one does.
  for (const need of ownNeeds.value) {
    if (need.paused) paused.add(need.key);
    else if (paused.delete(need.key)) {
      visited.delete(pageOf(need));
      told.delete(need.key);
    }
  }
  visited.add(path.value);
  clearTimeout(timer);
  if (onWall()) return;
  const elsewhere = ownNeeds.value.filter((need) => isLive(need) && !visited.has(pageOf(need)));
  // Whoever has left a game knows that it is on, but not that a table which they left has filled.
  const filled = ownNeeds.value.filter((need) => need.kind === 'table' && pageOf(need) !== path.value);
  for (const need of [...elsewhere, ...filled]) {
    if (told.has(need.key) || need.present) continue;
    told.add(need.key);
    sound('start');
    announce(headlineOf(need));
  }
  // A hidden tab would make its player seem to be at the board.
  if (document.hidden) return;
  const calls = ownNeeds.value.filter(({ kind, group }) => kind === 'tournament' && group);
  calls.filter((call) => path.value === pageOf(call)).forEach(enter);
  const next = elsewhere.find((need) => need.kind === 'pairing') ?? calls.find((call) => !visited.has(pageOf(call)));
  if (next && !inLiveGame.value) {
    timer = setTimeout(() => navigate(pageOf(next)), path.value.startsWith('r/') ? RESULT_MS : 0);
  }
}

/**
 * Enters a pupil who has arrived at their class's tournament. If that fails, its page has the button.
 * @param {Need} call
 */
function enter({ tournament }) {
  api(`api/tournaments/${tournament}/join`, {}).catch(() => {});
}

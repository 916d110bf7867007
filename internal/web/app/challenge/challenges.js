// A player's challenges: what is pending, what became of those that were, and what can be done with them.
/** @import { Challenge, Challenges, Room, Settings } from '../core/wire.js' */
import { api } from '../core/api.js';
import { mayLeaveGames } from '../core/leaving.js';
import { expectNews, inLiveGame } from '../core/me.js';
import { preferences, randomText } from '../core/profile.js';
import { navigate, path } from '../core/router.js';
import { sound } from '../core/sound.js';
import { Store } from '../core/store.js';
import { t } from '../core/text.js';
import { announce, toast } from '../ui/notices.js';
import 'texts:challenge,needs,setup';
import './challenge.css';

/** @typedef {Pick<Settings, 'cols' | 'rows' | 'clock' | 'days' | 'opening' | 'rated'>} Terms */

/** The server's latest lists, or null before the first. */
export const challenges = new Store(/** @type {Challenges | null} */ (null));

/** The player's own challenges that ended while this tab was open, until they are put away. */
export const answered = new Store(/** @type {Challenge[]} */ ([]));

/** @type {Set<string>} those that this tab has known as pending, and not yet as ended */
const known = new Set();

/** @type {Set<string>} those that were sent from this tab */
const sent = new Set();

/** @type {Set<string>} */
const reported = new Set();

/** Counts the challenges on their way to the server, for which the socket must stay open. */
let sending = 0;

/** @param {Challenge} challenge */
export const rivalOf = ({ outgoing, from, to }) => (outgoing ? to : from) || t('challenge.aGuest');

/**
 * Returns the key of the sentence that says where a challenge stands. It takes the rival's name.
 * @param {Challenge} challenge
 */
export function headlineKey({ status, outgoing }) {
  if (status === 'pending') return outgoing ? 'challenge.waitingFor' : 'challenge.from';
  if (status === 'accepted') return 'challenge.accepted';
  return status === 'declined' ? 'challenge.declined' : 'challenge.lapsed';
}

/** Reports whether the answer to any challenge is still to come. */
export const awaitsAnswer = () => sending > 0 || known.size > 0;

/** @param {Challenges | null} lists null forgets everything, for another player */
export function receive(lists) {
  if (!lists) {
    known.clear();
    answered.set([]);
  }
  const fresh = lists?.in.find(({ id }) => !known.has(id));
  if (fresh) {
    announce(t('challenge.from', { name: rivalOf(fresh) }));
    if (challenges.value) sound('start');
  }
  for (const { id } of [...(lists?.in ?? []), ...(lists?.out ?? [])]) known.add(id);
  for (const challenge of lists?.ended ?? []) if (known.delete(challenge.id)) report(challenge);
  challenges.set(lists);
}

/**
 * Tells the maker of a challenge how it ended. A live game is opened at once, unless they are in another.
 * @param {Challenge} challenge
 */
function report(challenge) {
  const { id, outgoing, status, room, game } = challenge;
  reported.add(id);
  if (!outgoing || status === 'withdrawn' || path.value === `r/${room}`) return;
  const here = sent.has(id) || !document.hidden;
  if (room && !game.days && here && !inLiveGame.value) {
    sound('start');
    return navigate(`r/${room}`);
  }
  if (room) sound('start');
  announce(t(headlineKey(challenge), { name: rivalOf(challenge) }));
  answered.set([challenge, ...answered.value]);
}

/** @param {(challenge: Challenge) => boolean} done */
export const putAway = (done) => answered.set(answered.value.filter((challenge) => !done(challenge)));

/**
 * @param {string} to a handle
 * @param {Settings} game
 * @param {string} [first]
 * @returns {Promise<boolean>} false if the player chose to stay with another game
 */
export async function send(to, game, first) {
  if (!game.days && !(await mayLeaveGames())) return false;
  const { name } = preferences.value;
  sending++;
  expectNews();
  try {
    /** @type {Challenge} */
    const { id } = await api('api/challenges', { to, game, first, name, key: randomText(16) });
    putAway((challenge) => challenge.id !== id && challenge.to === to && !challenge.room);
    sent.add(id);
    if (game.days) toast(t('challenge.sentSlow', { name: to }));
    // A program may have answered already.
    if (!reported.has(id)) known.add(id);
    if (challenges.value) receive(challenges.value);
    return true;
  } finally {
    sending--;
  }
}

/** @param {Challenge} challenge */
export async function accept({ id, game }) {
  if (!game.days && !(await mayLeaveGames())) return;
  /** @type {Room} */
  const room = await api(`api/challenges/${id}/accept`, {});
  // A slow game can wait for the end of this one.
  if (game.days && inLiveGame.value) toast(t('needs.slowAccepted'));
  else navigate(`r/${room.code}`);
}

/** @param {Challenge} challenge */
export const decline = ({ id }) => api(`api/challenges/${id}/decline`, {});

/** @param {Challenge} challenge */
export const withdraw = ({ id }) => api(`api/challenges/${id}`, undefined, 'DELETE');

/** Counts this tab's changes to the blocked list, so that a page showing it can follow. */
export const blockings = new Store(0);

/**
 * @param {string} handle
 * @param {boolean} blocked
 */
export async function block(handle, blocked) {
  await api(`api/me/blocks/${encodeURIComponent(handle)}`, undefined, blocked ? 'PUT' : 'DELETE');
  toast(blocked ? t('challenge.nowBlocked', { name: handle }) : t('challenge.nowUnblocked', { name: handle }));
  blockings.set(blockings.value + 1);
}

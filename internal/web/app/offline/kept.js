// The rooms that are played on this device, in the browser's storage.
/** @import { Room } from '../core/wire.js' */
import { api, Refusal } from '../core/api.js';
import { offline, ROOM_KEY } from '../core/device.js';
import { account } from '../core/profile.js';
import { forget, keysFrom, recall, remember } from '../core/storage.js';
import { Store } from '../core/store.js';

/** How many rooms with nothing left to play or to send are kept, so that their pages still open. */
const SETTLED_KEPT = 10;

/** Refusals that the same game would get again. It then stays on the device. */
const FINAL = ['bad_request', 'too_large', 'not_allowed'];

/**
 * @typedef {object} KeptRoom
 * @property {string} code
 * @property {string} owner the account that made it, or '' for a guest's, which anyone here may go on with
 * @property {number} at when it last changed
 * @property {string[]} log as the engine gave it
 * @property {Record<string, Room>} games by number
 * @property {number[]} sent the games that the server has
 */

/** Changes whenever a game has been sent, so that lists can follow. */
export const gamesSent = new Store(0);

/**
 * Returns a room, unless it is another account's.
 * @param {string} code
 * @returns {KeptRoom | undefined}
 */
export function keptRoom(code) {
  try {
    const room = JSON.parse(recall(ROOM_KEY + code));
    return room.owner === '' || room.owner === account.value?.player ? room : undefined;
  } catch {
    return undefined;
  }
}

/** Returns the rooms, the latest first. */
export const keptRooms = () =>
  keysFrom(ROOM_KEY)
    .flatMap((key) => keptRoom(key.slice(ROOM_KEY.length)) ?? [])
    .sort((a, b) => b.at - a.at);

/** @param {KeptRoom} room */
const store = (room) => remember(ROOM_KEY + room.code, JSON.stringify(room));

/** @param {{log: string[], game: Room}} change */
export function keep({ log, game }) {
  const { code } = game;
  const room = keptRoom(code) ?? { code, owner: account.value?.player ?? '', games: {}, sent: [] };
  store({ ...room, at: Date.now(), log, games: { ...room.games, [game.game]: game } });
  if (game.status === 'finished') sendFinished();
}

/**
 * Returns the games of a room that a person has begun, and that only this device has.
 * @param {KeptRoom} room
 */
export const unsentGames = ({ games, sent }) =>
  Object.values(games)
    .filter(({ game, moves, seats }) => !sent.includes(game) && moves.length > 0 && seats.some((seat) => seat.player))
    .reverse();

let sending = Promise.resolve();

/** Gives the server the finished games. After a failure, the next call tries again. */
export function sendFinished() {
  sending = sending.then(sendEach).catch(() => {});
  return sending;
}

async function sendEach() {
  const settled = keptRooms().filter((room) => unsentGames(room).length === 0);
  for (const { code } of settled.slice(SETTLED_KEPT)) forget(ROOM_KEY + code);

  const who = account.value;
  for (const game of keptRooms().flatMap(unsentGames)) {
    if (offline.value || account.value !== who) return;
    if (game.status !== 'finished' || !(await accepted(game))) continue;
    const room = keptRoom(game.code);
    if (room) store({ ...room, sent: [...room.sent, game.game] });
    gamesSent.set(gamesSent.value + 1);
  }
}

/** @param {Room} game */
const accepted = (game) =>
  api('api/me/games', game).then(
    () => true,
    (error) => (error instanceof Refusal && FINAL.includes(error.code) ? false : Promise.reject(error)),
  );

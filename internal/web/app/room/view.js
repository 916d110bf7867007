/** @import { Room, Watcher } from '../core/wire.js' */
/** @import { DialogName } from './dialogs.js' */
/** @import { Session } from './session.js' */
/** @import { State } from './state.js' */
import { seatMarks, seatNames } from '../core/words.js';

/**
 * @typedef {object} Derived
 * @property {Room} room
 * @property {Session} session
 * @property {number[]} mine this player's seats
 * @property {number[]} active those of them that may still move
 * @property {boolean} hosting as the room's owner or in their absence
 * @property {boolean} arranging hosting with the right to change the seats and the settings
 * @property {boolean} owning
 * @property {string[]} names
 * @property {string[]} marks
 * @property {(dialog: DialogName | '', about?: Watcher) => void} open shows a dialog, which may be about someone
 */

/** @typedef {State & Derived} View what every part of a room's screen is drawn from */

/**
 * @param {State & {room: Room}} state
 * @param {Session} session
 * @param {Derived['open']} open
 * @returns {View}
 */
export function viewOf(state, session, open) {
  const { room, player } = state;
  const mine = room.seats.flatMap((seat, i) => (seat.player === player && !seat.left ? [i] : []));
  const [hosting, owning] = [room.host === player, room.owner === player];
  return {
    ...state,
    session,
    mine,
    active: room.status === 'playing' ? mine.filter((seat) => !room.seats[seat].resigned) : [],
    hosting,
    arranging: hosting && (owning || !room.owner),
    owning: hosting && owning,
    names: seatNames(room.seats),
    marks: seatMarks(room.seats),
    open,
  };
}

/**
 * Reports whether a room has, or may come to have, a host. In the others the players are equals.
 * @param {Room} room
 */
export const isHosted = ({ policy }) => policy === 'hosted';

/** @import { View } from './view.js' */
import { h } from 'preact';
import { ConcernButton } from '../ui/concern-button.js';

/**
 * Offers to hide, block or report anyone else who sits or has spoken, beginning with whoever spoke last.
 * @param {{view: View, icon?: boolean}} props
 */
export function RoomConcern({ view: { room, chat, player, names }, icon }) {
  const seated = room.seats.map((seat, i) => ({ player: seat.player, name: names[i] }));
  const all = [...[...chat].reverse(), ...seated].filter((one) => one.player && one.player !== player);
  const others = all.filter((one, i) => all.findIndex((first) => first.player === one.player) === i);
  return room.offline ? null : h(ConcernButton, { others, scene: { room: room.code, game: room.game }, icon });
}

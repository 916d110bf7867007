/** @import { View } from './view.js' */
import { h } from 'preact';
import { t } from '../core/text.js';
import { ConcernDialog } from '../ui/concern-button.js';
import { Button } from '../ui/controls.js';
import { IconButton } from '../ui/icons.js';

/**
 * Returns everyone else who sits or has spoken, beginning with whoever spoke last.
 * @param {View} view
 */
function othersIn({ room, chat, player, names }) {
  const seated = room.seats.map((seat, i) => ({ player: seat.player, name: names[i] }));
  const all = [...[...chat].reverse(), ...seated].filter((one) => one.player && one.player !== player);
  return all.filter((one, i) => all.findIndex((first) => first.player === one.player) === i);
}

/**
 * Offers to hide, block or report any of them.
 * @param {{view: View, icon?: boolean}} props
 */
export function RoomConcern({ view, icon }) {
  if (view.room.offline || othersIn(view).length === 0) return null;
  const [label, onClick] = [t('app.concern'), () => view.open('concern')];
  return icon ? h(IconButton, { icon: 'flag', label, onClick }) : h(Button, { kind: 'quiet', onClick }, label);
}

/** @param {{view: View, onClose: () => void}} props */
export function RoomConcernDialog({ view, onClose }) {
  return h(ConcernDialog, { others: othersIn(view), scene: { room: view.room.code, game: view.room.game }, onClose });
}

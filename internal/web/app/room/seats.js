/** @import { Seat } from '../core/wire.js' */
/** @import { View } from './view.js' */
import { h } from 'preact';
import { useOwnName } from '../core/api.js';
import { usualLevel } from '../core/ladder.js';
import { t } from '../core/text.js';
import { isEmpty, seatText } from '../core/words.js';
import { seatChoices } from '../home/choices.js';
import { Badge, Select } from '../ui/controls.js';
import { IconButton } from '../ui/icons.js';
import { Occupant } from './players.js';

/**
 * The seats, with what this player may do to each.
 * @param {{view: View}} props
 */
export function Seats({ view }) {
  return h(
    'ol',
    { class: 'seats' },
    view.room.seats.map((seat, index) => h(SeatRow, { view, seat, index })),
  );
}

/** @param {{view: View, seat: Seat, index: number}} props */
function SeatRow({ view, seat, index }) {
  const { room, session, names, marks, player } = view;
  const ownName = useOwnName();
  const arranging = view.arranging && room.status !== 'playing';
  const own = seat.player === player && !seat.left;
  const empty = isEmpty(seat);
  const number = index + 1;
  const moveUp = () => {
    const order = room.seats.map((_, i) => i).toSpliced(index - 1, 2, index, index - 1);
    session.tell({ type: 'reorder', order });
  };
  return h(
    'li',
    { class: empty ? 'empty' : undefined },
    h(Badge, { seat: index, mark: empty ? '' : marks[index] }),
    empty
      ? h('span', { class: 'who' }, h('span', { class: 'name' }, t('room.openSeat')))
      : h(Occupant, { view, index }),
    arranging &&
      (!seat.player || seat.left) &&
      h(Select, {
        'aria-label': seatText(index),
        value: usualLevel(seat.bot ?? 'open'),
        choices: seatChoices(),
        // Without wait, a bot in the last seat would begin the game.
        onChoose: (level) => session.tell({ type: 'bot', seat: index, level, wait: true }),
      }),
    own &&
      ownName &&
      room.status === 'waiting' &&
      h(IconButton, { icon: 'pencil', label: t('room.changeName'), onClick: () => view.open('rename') }),
    own &&
      room.status !== 'playing' &&
      !room.quick &&
      h(IconButton, {
        icon: 'close',
        label: t('room.giveUpSeat', { number }),
        onClick: () => session.tell({ type: 'stand', seat: index }),
      }),
    seat.player && !seat.left && !seat.removed && h(RemoveButton, { view, player: seat.player, name: names[index] }),
    arranging &&
      h(IconButton, { icon: 'up', label: t('room.moveUp', { number }), disabled: index === 0, onClick: moveUp }),
  );
}

/**
 * Is there only for a host, and never beside the host or the owner. An acting host has it only for spectators.
 * @param {{view: View, player: string, name: string}} props
 */
export function RemoveButton({ view, player, name }) {
  if (!view.hosting || player === view.player || player === view.room.owner) return null;
  if (!view.arranging && view.room.seats.some((seat) => seat.player === player && !seat.left)) return null;
  const label = t('room.removeWho', { name });
  const onClick = () => view.open('remove', { player, name });
  return h('button', { type: 'button', class: 'button quiet', 'aria-label': label, onClick }, t('room.remove'));
}

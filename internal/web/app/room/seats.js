/** @import { Seat } from '../core/types.js' */
/** @import { Table } from './room.js' */
import { h } from 'preact';
import { useState } from 'preact/hooks';
import { isEmpty } from '../core/words.js';
import { SEAT_CHOICES } from '../home/settings-form.js';
import { Badge, Select } from '../ui/controls.js';
import { IconButton } from '../ui/icons.js';
import { complain, toast } from '../ui/notices.js';
import { seatNotes } from './players.js';

/**
 * The seats, with what this player may do to each.
 * @param {{table: Table}} props
 */
export function Seats({ table }) {
  return h(
    'ol',
    { class: 'seats' },
    table.room.seats.map((seat, index) => h(SeatRow, { table, seat, index })),
  );
}

/** @param {{table: Table, seat: Seat, index: number}} props */
function SeatRow({ table, seat, index }) {
  const { room, session, names, marks, hosting, player } = table;
  const arranging = hosting && room.status !== 'playing';
  const own = seat.player === player && !seat.left;
  const empty = isEmpty(seat);
  const moveUp = () => {
    const order = room.seats.map((_, i) => i).toSpliced(index - 1, 2, index, index - 1);
    session.tell({ type: 'reorder', order });
  };
  return h(
    'li',
    { class: empty ? 'empty' : undefined },
    h(Badge, { seat: index, mark: empty ? '' : marks[index] }),
    h(
      'span',
      { class: 'who' },
      h('bdi', { class: 'name' }, empty ? 'Open seat' : names[index]),
      h('small', null, seatNotes(table, seat)),
    ),
    arranging &&
      (!seat.player || seat.left) &&
      h(Select, {
        'aria-label': `Seat ${index + 1}`,
        value: seat.bot ?? 'open',
        choices: SEAT_CHOICES,
        onChoose: (level) => session.tell({ type: 'bot', seat: index, level }),
      }),
    own &&
      room.status === 'waiting' &&
      h(IconButton, { icon: 'pencil', label: 'Change name', onClick: () => table.open('rename') }),
    own &&
      room.status !== 'playing' &&
      h(IconButton, {
        icon: 'close',
        label: `Give up seat ${index + 1}`,
        onClick: () => session.tell({ type: 'stand', seat: index }),
      }),
    hosting &&
      seat.player &&
      !own &&
      !seat.left &&
      h(RemoveButton, { key: seat.player, table, player: seat.player, name: names[index] }),
    arranging &&
      h(IconButton, { icon: 'up', label: `Move seat ${index + 1} up`, disabled: index === 0, onClick: moveUp }),
  );
}

/**
 * Removing is for good, so it takes a second click.
 * @param {{table: Table, player: string, name: string}} props
 */
export function RemoveButton({ table, player, name }) {
  const [armed, setArmed] = useState(false);
  const onClick = () => {
    if (armed) table.session.remove(player).then(() => toast(`${name} was removed.`), complain);
    setArmed(!armed);
  };
  const text = armed ? 'Remove for good' : 'Remove';
  const props = { class: `button ${armed ? 'danger' : 'quiet'}`, 'aria-label': `${text}: ${name}` };
  return h('button', { type: 'button', ...props, onClick, onBlur: () => setArmed(false) }, text);
}

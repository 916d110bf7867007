/** @import { Table } from './room.js' */
import { Fragment, h } from 'preact';
import { useState } from 'preact/hooks';
import { prefer, preferences } from '../core/profile.js';
import { count, isEmpty, termsText } from '../core/words.js';
import { Button, Form, labelled, NameInput } from '../ui/controls.js';
import { Invite } from './invite.js';
import { useCountdown } from './players.js';
import { EarlierGames } from './result.js';
import { Seats } from './seats.js';

/** @param {{table: Table}} props */
export function WaitingRoom({ table }) {
  const { room, session, mine, hosting, open } = table;
  const free = room.seats.filter(isEmpty).length;
  const heading =
    (free === 0 && 'Ready when the host is') ||
    (mine.length === 0 && !hosting && 'Join this game') ||
    (room.quick && 'Finding you an opponent') ||
    `Waiting for ${count(free, free < room.seats.length ? 'more player' : 'player')}`;
  const start = () => session.ask({ type: 'start' });
  return h(
    Fragment,
    null,
    h(
      'div',
      { class: 'heading' },
      h('h1', null, heading),
      h('p', { class: 'terms' }, `${termsText(room)} · ${room.public ? 'Public' : 'Private'}`),
      h(EarlierGames, { room }),
    ),
    h(
      'section',
      { class: 'card table', 'aria-label': 'Seats' },
      mine.length === 0 && free > 0 && h(TakeSeat, { table }),
      h(Seats, { table }),
      room.fillIn ? h(FillCountdown, { table }) : null,
      h(
        'div',
        { class: 'actions' },
        hosting && h(Button, { kind: 'primary', onClick: start }, free > 0 ? 'Start with bots' : 'Start'),
        mine.length > 0 && free > 0 && h(Button, { onClick: () => open('addPlayer') }, 'Add a player on this device'),
      ),
      hosting && h(HostButtons, { table }, h(Button, { kind: 'quiet', onClick: () => open('host') }, 'Host controls')),
    ),
    h('section', { class: 'card inviting' }, h('h2', null, 'Invite'), h(Invite, { code: room.code })),
  );
}

/**
 * What the host can do to the whole table, between games.
 * @param {{table: Table, children?: import('preact').ComponentChildren}} props
 */
export function HostButtons({ table, children }) {
  return h(
    'div',
    { class: 'actions host-buttons' },
    h(Button, { kind: 'quiet', onClick: () => table.open('settings') }, 'Game settings'),
    h(Button, { kind: 'quiet', onClick: () => table.session.ask({ type: 'shuffle' }) }, 'Shuffle seats'),
    children,
  );
}

/** @param {{table: Table}} props */
function TakeSeat({ table }) {
  const [name, setName] = useState(preferences.value.name || table.name);
  const onSubmit = () => {
    prefer({ name: name.trim() });
    return table.session.ask({ type: 'sit', name });
  };
  return h(
    Form,
    { class: 'take-seat', onSubmit },
    h(
      'div',
      { class: 'inline-form' },
      labelled('Your name', h(NameInput, { value: name, onText: setName })),
      h('button', { type: 'submit', class: 'button primary' }, 'Take a seat'),
    ),
    h('p', { class: 'muted' }, 'Or do nothing, and watch.'),
  );
}

/** @param {{table: Table}} props */
function FillCountdown({ table: { room, heardAt } }) {
  const left = useCountdown(room.fillIn ?? 0, heardAt, true);
  return h(
    'div',
    { class: 'countdown', role: 'timer' },
    `Bots fill the open seats in ${left > 120_000 ? `${Math.ceil(left / 60_000)} min` : `${Math.ceil(left / 1000)} s`}`,
    h('div', { class: 'shares' }, h('i', { class: 'seat-0', style: { width: `${left / room.fillAfter / 10}%` } })),
  );
}

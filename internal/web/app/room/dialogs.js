/** @import { Settings } from '../core/types.js' */
/** @import { Table } from './room.js' */
import { h } from 'preact';
import { useState } from 'preact/hooks';
import { prefer, preferences } from '../core/profile.js';
import { navigate } from '../core/router.js';
import { isEmpty } from '../core/words.js';
import { CHAT_CHOICES, DEFAULT_SETTINGS, SettingsForm } from '../home/settings-form.js';
import { Form, labelled, NameInput, Segments } from '../ui/controls.js';
import { Confirm, Dialog } from '../ui/dialog.js';
import { Invite } from './invite.js';
import { RemoveButton, Seats } from './seats.js';
import { HostButtons } from './waiting.js';

/** @typedef {{table: Table, onClose: () => void}} Props */

export const ROOM_DIALOGS = {
  invite: InviteDialog,
  host: HostDialog,
  settings: SettingsDialog,
  rename: RenameDialog,
  addPlayer: AddPlayerDialog,
  resign: ResignDialog,
  leave: LeaveDialog,
};

/** @param {Props} props */
function InviteDialog({ table, onClose }) {
  return h(Dialog, { title: 'Invite', onClose }, h(Invite, { code: table.room.code }));
}

/** @param {Props} props */
function HostDialog({ table, onClose }) {
  const { room, session, chat, player, removed } = table;
  // Spectators are nameless until they speak.
  const spectators = new Map(chat.map((line) => [line.player, line.name]));
  for (const id of [player, ...room.seats.map((seat) => seat.player ?? '')]) spectators.delete(id);
  // A removed one keeps their row, so that the next Remove button stays where it was.
  const rows = [...spectators].map(([id, name]) =>
    h(
      'li',
      { key: id },
      h('span', { class: 'who' }, h('bdi', { class: 'name' }, name), h('small', null, 'spectator')),
      removed.includes(id) ? h('small', null, 'Removed') : h(RemoveButton, { table, player: id, name }),
    ),
  );
  return h(
    Dialog,
    { title: 'Host controls', onClose },
    h(Seats, { table }),
    rows.length > 0 && h('ul', { class: 'seats' }, rows),
    room.status !== 'playing' && h(HostButtons, { table }),
    h(Segments, {
      label: 'Who may chat',
      value: room.chat,
      choices: CHAT_CHOICES,
      onChoose: (mode) => session.tell({ type: 'settings', settings: { chat: mode } }),
    }),
  );
}

/** @param {Props} props */
function SettingsDialog({ table: { room, session }, onClose }) {
  const [before] = useState(() => {
    /** @type {Record<string, unknown>} */
    const current = { clock: null, ...room, seats: room.seats.map((seat) => seat.bot ?? 'open') };
    return /** @type {Settings} */ (
      Object.fromEntries(Object.keys(DEFAULT_SETTINGS).map((key) => [key, current[key]]))
    );
  });
  // Only what was changed is sent, so that changes made meanwhile in another tab stay.
  const onSubmit = async (/** @type {Settings} */ after) => {
    const changes = Object.entries(after).filter(
      ([key, value]) => JSON.stringify(value) !== JSON.stringify(before[/** @type {keyof Settings} */ (key)]),
    );
    if (changes.length > 0) await session.ask({ type: 'settings', settings: Object.fromEntries(changes) });
    onClose();
  };
  return h(Dialog, { title: 'Game settings', onClose }, h(SettingsForm, { initial: before, action: 'Save', onSubmit }));
}

/**
 * @param {object} props
 * @param {string} props.title
 * @param {string[][]} props.fields pairs of a label and the name to begin with
 * @param {string} props.action
 * @param {(names: string[]) => Promise<unknown>} props.onSubmit
 * @param {() => void} props.onClose
 */
function NamesDialog({ title, fields, action, onSubmit, onClose }) {
  const [names, setNames] = useState(fields.map(([, name]) => name));
  const inputs = names.map((value, i) =>
    labelled(
      fields[i][0],
      h(NameInput, {
        value,
        onText: (text) => setNames(names.with(i, text)),
        onFocus: (/** @type {Event} */ event) => /** @type {HTMLInputElement} */ (event.target).select(),
        required: true,
        autofocus: i === 0,
      }),
    ),
  );
  return h(
    Dialog,
    { title, onClose },
    h(
      Form,
      { class: 'stack', onSubmit: () => onSubmit(names).then(onClose) },
      inputs,
      h('button', { type: 'submit', class: 'button primary' }, action),
    ),
  );
}

/** @param {Props} props */
function RenameDialog({ table, onClose }) {
  const { room, session } = table;
  const [mine] = useState(table.mine);
  const seated = mine.map((seat) => [mine.length > 1 ? `Seat ${seat + 1}` : 'Your name', room.seats[seat]?.name ?? '']);
  return h(NamesDialog, {
    title: 'Change name',
    fields: mine.length > 0 ? seated : [['Your name', preferences.value.name || table.name]],
    action: 'Save',
    onSubmit: async (names) => {
      for (const [i, name] of names.entries()) await session.ask({ type: 'name', seat: mine[i], name });
      prefer({ name: names[0].trim() });
    },
    onClose,
  });
}

/** @param {Props} props */
function AddPlayerDialog({ table: { room, session }, onClose }) {
  const seat = room.seats.findIndex(isEmpty);
  return h(NamesDialog, {
    title: 'Add a player on this device',
    fields: [['Their name', `Player ${seat + 1}`]],
    action: 'Add player',
    onSubmit: ([name]) => session.ask({ type: 'sit', seat, name }),
    onClose,
  });
}

/** @param {Props} props */
function ResignDialog({ table: { room, session, active, names }, onClose }) {
  const [seat] = useState(active.includes(room.turn) ? room.turn : active[0]);
  const others = room.seats.filter((s) => !s.resigned).length - 1;
  return h(Confirm, {
    title: active.length > 1 ? `Resign for ${names[seat]}?` : 'Resign this game?',
    text: others > 1 ? 'A bot will play out the seat, and it cannot win.' : 'The game ends, and your opponent wins.',
    action: 'Resign',
    onConfirm: () => session.tell({ type: 'resign', game: room.game, seat }),
    onClose,
  });
}

/** @param {Props} props */
function LeaveDialog({ onClose }) {
  return h(Confirm, {
    title: 'Leave this game?',
    text: 'Your seat stays yours, and the game is listed under My games. Meanwhile a clock runs on, and a bot may stand in.',
    action: 'Leave',
    onConfirm: () => navigate(''),
    onClose,
  });
}

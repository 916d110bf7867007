/** @import { Settings, Watcher } from '../core/wire.js' */
/** @import { Props } from './dialogs.js' */
/** @import { View } from './view.js' */
import { h } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { useInfo } from '../core/api.js';
import { pagePupil } from '../core/storage.js';
import { shownName, t } from '../core/text.js';
import { chatChoices } from '../home/choices.js';
import { DEFAULT_SETTINGS, SettingsForm } from '../home/settings-form.js';
import { Button, labelled, Segments, Select } from '../ui/controls.js';
import { Confirm, Dialog } from '../ui/dialog.js';
import { complain, toast } from '../ui/notices.js';
import { RemoveButton, Seats } from './seats.js';
import { HostButtons } from './waiting.js';
import 'texts:host,setup';

/** No event tells of a spectator's new name, or of one who replaces another. */
const WATCHERS_POLL_MS = 3000;

/** @type {Map<string, string>} the names of those whom this tab removed: the room keeps only their ids */
const removedNames = new Map();

/**
 * Returns the other people who are watching, and keeps the list up to date.
 * @param {View} view
 */
function useWatchers({ room, session, watchers, player, link }) {
  useEffect(() => {
    if (link !== 'up') return undefined;
    const ask = () => session.ask({ type: 'watchers' }).catch(() => {}); // the list stays as it was
    ask();
    const timer = setInterval(ask, WATCHERS_POLL_MS);
    return () => clearInterval(timer);
  }, [room.spectators, link]);
  const seated = (/** @type {string} */ id) => room.seats.some((seat) => seat.player === id && !seat.left);
  return watchers.filter((watcher) => watcher.player !== player && !seated(watcher.player));
}

/** @param {Props} props */
export function HostDialog({ view, onClose }) {
  const { room, session, arranging, owning, open } = view;
  const { chatOff } = useInfo();
  const rows = useWatchers(view).map(({ player, name }) =>
    h(
      'li',
      { key: player },
      h('span', { class: 'who' }, h('bdi', { class: 'name' }, shownName(name))),
      h(RemoveButton, { view, player, name }),
    ),
  );
  const readmit = async (/** @type {string} */ player) => {
    await session.ask({ type: 'readmit', player });
    await session.ask({ type: 'watchers' });
  };
  const removed = (arranging ? view.removed : []).map(({ player, name }) =>
    h(
      'li',
      { key: player },
      h(
        'span',
        { class: 'who' },
        h('bdi', { class: 'name' }, shownName(name || removedNames.get(player) || t('host.someone'))),
      ),
      h(Button, { kind: 'quiet', onClick: () => readmit(player) }, t('host.readmit')),
    ),
  );
  return h(
    Dialog,
    { title: t('room.hostControls'), kind: 'growing', onClose },
    !arranging && h('p', { class: 'muted' }, t('room.actingHost')),
    h(Seats, { view }),
    room.status !== 'playing' && h(HostButtons, { view }),
    arranging &&
      !chatOff &&
      !pagePupil &&
      h(Segments, {
        label: t('app.whoMayChat'),
        value: room.chat,
        choices: chatChoices(),
        onChoose: (mode) => session.tell({ type: 'settings', settings: { chat: mode }, wait: true }),
      }),
    owning &&
      h(
        'div',
        { class: 'actions end' },
        h(Button, { onClick: () => open('handOver') }, t('host.handOver')),
        h(Button, { onClick: () => open('close') }, t('host.close')),
      ),
    // Last, in a dialog that grows downwards, so that no button moves as the list arrives or changes.
    rows.length > 0 && h('section', null, h('h3', null, t('host.spectators')), h('ul', { class: 'seats' }, rows)),
    removed.length > 0 && h('section', null, h('h3', null, t('host.keptOut')), h('ul', { class: 'seats' }, removed)),
  );
}

/** @param {Props} props */
export function SettingsDialog({ view: { room, session }, onClose }) {
  const [before] = useState(() => {
    /** @type {Record<string, unknown>} */
    const current = { clock: null, days: 0, ...room, seats: room.seats.map((seat) => seat.bot ?? 'open') };
    return /** @type {Settings} */ (
      Object.fromEntries(Object.keys(DEFAULT_SETTINGS).map((key) => [key, current[key]]))
    );
  });
  // Only what was changed is sent, so that changes made meanwhile in another tab stay.
  const onSubmit = async (/** @type {Settings} */ after) => {
    const changes = Object.entries(after).filter(
      ([key, value]) => JSON.stringify(value) !== JSON.stringify(before[/** @type {keyof Settings} */ (key)]),
    );
    if (changes.length > 0) await session.ask({ type: 'settings', settings: Object.fromEntries(changes), wait: true });
    onClose();
  };
  return h(
    Dialog,
    { title: t('room.gameSettings'), onClose },
    h(SettingsForm, { initial: before, action: t('setup.save'), onSubmit, onDevice: room.offline }),
  );
}

/** @param {Props} props */
export function RemoveDialog({ view: { room, session }, about, onClose }) {
  const { player, name } = /** @type {Watcher} */ (about);
  useEffect(() => void removedNames.set(player, name), [player]);
  const playing = room.status === 'playing' && room.seats.some((seat) => seat.player === player);
  return h(Confirm, {
    title: t('host.removeTitle', { name }),
    text: t(playing ? 'host.removePlayer' : 'host.removeOther'),
    action: t('room.remove'),
    onConfirm: () => session.ask({ type: 'remove', player }).then(() => toast(t('host.removed', { name })), complain),
    onClose,
  });
}

/** @param {Props} props */
export function HandOverDialog({ view, onClose }) {
  const { room, session, names } = view;
  const watchers = useWatchers(view);
  const people = new Map();
  for (const [i, { player, connected, left }] of room.seats.entries()) {
    if (player !== view.player && connected && !left && !people.has(player)) people.set(player, names[i]);
  }
  for (const { player, name } of watchers) people.set(player, shownName(name));
  const choices = [...people];
  const [chosen, choose] = useState(choices[0]?.[0] ?? '');
  const title = t('host.handOverTitle');
  if (choices.length === 0) return h(Dialog, { title, onClose }, h('p', null, t('host.nobodyElse')));
  // If the chosen person goes, the list shows the first, and so that is who gets the room.
  const [player] = choices.find(([id]) => id === chosen) ?? choices[0];
  return h(
    Confirm,
    {
      title,
      text: t('host.handOverText'),
      action: t('host.handOver'),
      onConfirm: () => session.tell({ type: 'handover', player }),
      onClose,
    },
    labelled(t('host.newOwner'), h(Select, { value: player, choices, onChoose: choose })),
  );
}

/** @param {Props} props */
export function CloseDialog({ view: { session }, onClose }) {
  return h(Confirm, {
    title: t('host.closeTitle'),
    text: t('host.closeText'),
    action: t('host.close'),
    onConfirm: () => session.tell({ type: 'close' }),
    onClose,
  });
}

// A room's dialogs. Those that must open with the server out of reach are here; the rest load on demand.
/** @import { ComponentType } from 'preact' */
/** @import { Watcher } from '../core/wire.js' */
/** @import { View } from './view.js' */
import { h } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import { t } from '../core/text.js';
import { labelled, Select } from '../ui/controls.js';
import { Confirm, Dialog, lazyDialog } from '../ui/dialog.js';
import { RoomConcernDialog } from './concern.js';
import { Invite } from './invite.js';

/** @typedef {{view: View, about?: Watcher, onClose: () => void}} Props */
/** @typedef {'invite' | 'resign' | 'concern' | 'rename' | 'addPlayer' | 'host' | 'settings' | 'remove' | 'handOver' | 'close'} DialogName */

const names = () => import('./name-dialogs.js');
const host = () => import('./host-dialogs.js');

/** @type {Record<DialogName, ComponentType<Props>>} */
export const ROOM_DIALOGS = {
  invite: InviteDialog,
  resign: ResignDialog,
  concern: RoomConcernDialog,
  rename: lazyDialog(names, 'RenameDialog'),
  addPlayer: lazyDialog(names, 'AddPlayerDialog'),
  host: lazyDialog(host, 'HostDialog'),
  settings: lazyDialog(host, 'SettingsDialog'),
  remove: lazyDialog(host, 'RemoveDialog'),
  handOver: lazyDialog(host, 'HandOverDialog'),
  close: lazyDialog(host, 'CloseDialog'),
};

/** @param {Props} props */
function InviteDialog({ view, onClose }) {
  return h(Dialog, { title: t('room.invite'), onClose }, h(Invite, { code: view.room.code }));
}

/** @param {Props} props */
function ResignDialog({ view: { room, session, active, names }, onClose }) {
  const [seat, setSeat] = useState(active.includes(room.turn) ? room.turn : active[0]);
  useLayoutEffect(() => {
    if (!active.includes(seat)) onClose();
  }, [active.includes(seat)]);
  const others = room.seats.filter((s) => !s.resigned).length - 1;
  const choices = active.map((own) => [`${own}`, names[own]]);
  return h(
    Confirm,
    {
      title: active.length > 1 ? t('room.resignFor', { name: names[seat] }) : t('room.resignTitle'),
      text: t(others > 1 ? 'room.resignPlaysOn' : 'room.resignEnds'),
      action: t('room.resign'),
      onConfirm: () => session.resign(room.game, seat),
      onClose,
    },
    active.length > 1 &&
      labelled(
        t('room.whoResigns'),
        h(Select, { value: `${seat}`, choices, onChoose: (choice) => setSeat(Number(choice)) }),
      ),
  );
}

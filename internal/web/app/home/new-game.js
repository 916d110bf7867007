/** @import { Settings } from '../core/wire.js' */
import { h } from 'preact';
import { useState } from 'preact/hooks';
import { openRoom } from '../core/api.js';
import { playsHere } from '../core/device.js';
import { account } from '../core/profile.js';
import { useStore } from '../core/store.js';
import { t } from '../core/text.js';
import { Switch } from '../ui/controls.js';
import { Dialog } from '../ui/dialog.js';
import { DEFAULT_SETTINGS, SettingsForm } from './settings-form.js';

/** @param {{initial?: Partial<Settings>, onClose: () => void}} props */
export function NewGameDialog({ initial, onClose }) {
  const [sit, setSit] = useState(true);
  const onSubmit = (/** @type {Settings} */ settings) =>
    openRoom(settings, { sit: sit || Boolean(settings.rated) }).then((opened) => opened && onClose());
  const onDevice = playsHere();
  const mayRate = Boolean(useStore(account)) && !onDevice;
  return h(
    Dialog,
    { title: t('app.newGame'), onClose },
    h(
      SettingsForm,
      { initial: { ...DEFAULT_SETTINGS, ...initial }, action: t('setup.create'), onSubmit, mayRate, onDevice },
      h(Switch, { label: t('setup.playing'), checked: sit, onToggle: setSit }),
    ),
  );
}

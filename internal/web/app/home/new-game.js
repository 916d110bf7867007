/** @import { Settings } from '../core/types.js' */
import { h } from 'preact';
import { useState } from 'preact/hooks';
import { openRoom } from '../core/api.js';
import { Switch } from '../ui/controls.js';
import { Dialog } from '../ui/dialog.js';
import { DEFAULT_SETTINGS, SettingsForm } from './settings-form.js';

/** @param {{onClose: () => void}} props */
export function NewGameDialog({ onClose }) {
  const [sit, setSit] = useState(true);
  const onSubmit = (/** @type {Settings} */ settings) => openRoom(settings, { sit });
  return h(
    Dialog,
    { title: 'New game', onClose },
    h(
      SettingsForm,
      { initial: DEFAULT_SETTINGS, action: 'Create room', onSubmit },
      h(Switch, { label: 'I am playing, not only hosting', checked: sit, onToggle: setSit }),
    ),
  );
}

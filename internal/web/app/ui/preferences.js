import { h } from 'preact';
import { prefer, preferences } from '../core/profile.js';
import { useStore } from '../core/store.js';
import { capitalised } from '../core/words.js';
import { labelled, NameInput, Segments, Switch } from './controls.js';
import { Dialog } from './dialog.js';

/** @param {{onClose: () => void}} props */
export function PreferencesDialog({ onClose }) {
  const current = useStore(preferences);
  const toggle = (/** @type {'sound' | 'confirmTouch' | 'coordinates'} */ key, /** @type {string} */ label) =>
    h(Switch, { label, checked: current[key], onToggle: (on) => prefer({ [key]: on }) });
  return h(
    Dialog,
    { title: 'Settings', onClose },
    labelled('Your name in new games', h(NameInput, { value: current.name, onText: (name) => prefer({ name }) })),
    h(Segments, {
      label: 'Theme',
      value: current.theme,
      choices: ['system', 'light', 'dark'].map((theme) => [theme, capitalised(theme)]),
      onChoose: (theme) => prefer({ theme }),
    }),
    h(
      'div',
      null,
      toggle('sound', 'Sound'),
      toggle('confirmTouch', 'Confirm touch moves with a second tap'),
      toggle('coordinates', 'Number the dots'),
    ),
  );
}

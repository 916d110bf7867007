import { h } from 'preact';
import { useOwnName } from '../core/api.js';
import { prefer, preferences } from '../core/profile.js';
import { useStore } from '../core/store.js';
import { shownName, t } from '../core/text.js';
import { labelled, NameInput, Segments, Switch } from './controls.js';
import { Dialog } from './dialog.js';
import { LanguageMenu } from './language.js';
import { NotifySettings } from './notify-switch.js';
import 'texts:setup,notify';

/** @param {{onClose: () => void}} props */
export function PreferencesDialog({ onClose }) {
  const current = useStore(preferences);
  const ownName = useOwnName();
  /**
   * @param {'sound' | 'confirmTouch' | 'coordinates' | 'hideSpectators'} key
   * @param {string} label
   */
  const toggle = (key, label) => h(Switch, { label, checked: current[key], onToggle: (on) => prefer({ [key]: on }) });
  return h(
    Dialog,
    { title: t('app.settings'), onClose },
    h(LanguageMenu, null),
    ownName &&
      labelled(t('setup.name'), h(NameInput, { value: shownName(current.name), onText: (name) => prefer({ name }) })),
    h(Segments, {
      label: t('setup.theme'),
      value: current.theme,
      choices: [
        ['system', t('setup.system')],
        ['light', t('setup.light')],
        ['dark', t('setup.dark')],
      ],
      onChoose: (theme) => prefer({ theme }),
    }),
    h(
      'div',
      null,
      toggle('sound', t('setup.sound')),
      toggle('confirmTouch', t('setup.confirmTouch')),
      toggle('coordinates', t('setup.coordinates')),
      toggle('hideSpectators', t('setup.hideSpectators')),
    ),
    h(NotifySettings, null),
  );
}

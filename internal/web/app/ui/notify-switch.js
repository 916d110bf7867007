import { h } from 'preact';
import { prefer, preferences } from '../core/profile.js';
import { useStore } from '../core/store.js';
import { t } from '../core/text.js';
import { Switch } from './controls.js';
import { toast } from './notices.js';

/** Turns notifications on, asking the browser's leave first. Plain http, and some phones, have none. */
export function NotifySwitch() {
  const { notify } = useStore(preferences);
  if (!window.Notification || !isSecureContext) return null;
  const onToggle = async (/** @type {boolean} */ on) => {
    const allowed = on && (await Notification.requestPermission()) === 'granted';
    if (on && !allowed) toast(t('app.notifyRefused'));
    prefer({ notify: allowed });
  };
  return h(Switch, { label: t('app.notify'), checked: notify && Notification.permission === 'granted', onToggle });
}

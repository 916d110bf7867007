/** @import { PushKind } from '../core/wire.js' */
import { h } from 'preact';
import { useState } from 'preact/hooks';
import { useInfo } from '../core/api.js';
import { preferences } from '../core/profile.js';
import { useStore } from '../core/store.js';
import { t } from '../core/text.js';
import { canPush, pushIsOn, turnOff, turnOn } from '../push/subscription.js';
import { Switch } from './controls.js';
import { complain } from './notices.js';
import 'texts:notify';

/** @returns {Record<PushKind, string>} */
const labels = () => ({
  turn: t('notify.turn'),
  deadline: t('notify.deadline'),
  challenge: t('notify.challenge'),
  tournament: t('notify.tournament'),
  assignment: t('notify.assignment'),
});

/** Safari on an iPhone says so, and has no push until the site is opened from the home screen. */
const needsInstalling = !canPush && isSecureContext && Reflect.get(navigator, 'standalone') === false;

/**
 * Offers notifications where one kind is of use. Without a kind, it turns them all on and off.
 * @param {{kind?: PushKind}} props
 */
export function NotifySwitch({ kind }) {
  const { notifyOff } = useStore(preferences);
  const [wish, setWish] = useState(/** @type {boolean | null} */ (null)); // while it is being carried out
  if (!useInfo().database) return null;
  if (!canPush) return needsInstalling ? h('p', { class: 'muted' }, t('notify.install')) : null;
  const onToggle = async (/** @type {boolean} */ on) => {
    const others = (/** @type {PushKind[]} */ off) => off.filter((other) => other !== kind);
    setWish(on);
    await (on ? turnOn(others) : kind ? turnOn((off) => [...others(off), kind]) : turnOff()).catch(complain);
    setWish(null);
  };
  const checked = wish ?? (pushIsOn() && !(kind && notifyOff.includes(kind)));
  return h(Switch, { label: kind ? labels()[kind] : t('notify.all'), checked, onToggle });
}

/** The switch for all notifications and, while they are on, one for each kind. */
export function NotifySettings() {
  useStore(preferences);
  const kinds = pushIsOn() ? /** @type {PushKind[]} */ (Object.keys(labels())) : [];
  return h(
    'div',
    null,
    h(NotifySwitch, null),
    kinds.map((kind) => h(NotifySwitch, { key: kind, kind })),
  );
}

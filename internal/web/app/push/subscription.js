// This device's subscription to notifications, which the server sends by way of the browser's push service.
/** @import { PushKey, PushKind } from '../core/wire.js' */
import { api, Refusal } from '../core/api.js';
import { registerWorker } from '../core/device.js';
import { account, prefer, preferences } from '../core/profile.js';
import { t } from '../core/text.js';

const ROUTE = 'api/me/push';

/** Plain http has no push, nor has an iPhone outside an app on its home screen. */
export const canPush = Boolean(navigator.serviceWorker && window.PushManager && window.Notification);

export const pushIsOn = () => canPush && preferences.value.notify && Notification.permission === 'granted';

/** @param {string} key in base64url */
const bytesOf = (key) => Uint8Array.from(atob(key.replaceAll('-', '+').replaceAll('_', '/')), (c) => c.charCodeAt(0));

/** @param {PushKind[]} off */
async function subscribe(off) {
  const who = account.value;
  const applicationServerKey = bytesOf(/** @type {PushKey} */ (await api('api/push')).key);
  const subscription = await subscribeBrowser(applicationServerKey).catch(() => {
    throw new Refusal('unavailable', t('app.notifyFailed'));
  });
  if (account.value !== who) return;
  await api(ROUTE, { ...subscription.toJSON(), language: document.documentElement.lang, off }, 'PUT');
  prefer({ notify: true, notifyOff: off, notifyFor: who?.player ?? '' });
}

/** @param {Uint8Array<ArrayBuffer>} applicationServerKey */
async function subscribeBrowser(applicationServerKey) {
  if (!(await registerWorker())) throw new Error('there is no service worker');
  const { pushManager } = await navigator.serviceWorker.ready;
  const old = await pushManager.getSubscription();
  // A server that has lost its database has a new key.
  if (old && `${new Uint8Array(old.options.applicationServerKey ?? [])}` !== `${applicationServerKey}`) {
    await old.unsubscribe();
  }
  return pushManager.subscribe({ userVisibleOnly: true, applicationServerKey });
}

let changing = Promise.resolve();

/**
 * Makes changes one after another, so that the server ends with the last.
 * @param {() => Promise<void>} change
 */
function inTurn(change) {
  const made = changing.then(change);
  changing = made.catch(() => {});
  return made;
}

/**
 * Asks the browser's leave, which takes a click, and turns notifications on or changes their kinds.
 * @param {(off: PushKind[]) => PushKind[]} change
 */
export async function turnOn(change) {
  if ((await Notification.requestPermission()) !== 'granted') throw new Refusal('not_allowed', t('app.notifyRefused'));
  await inTurn(() => subscribe(change(preferences.value.notifyOff)));
}

/** It works with the server out of reach too, which then learns of it from the push service. */
export const turnOff = () =>
  inTurn(async () => {
    prefer({ notify: false, notifyFor: '' });
    await closeNotifications(() => true);
    const subscription = await (await navigator.serviceWorker.getRegistration())?.pushManager.getSubscription();
    if (!subscription) return;
    api(ROUTE, { endpoint: subscription.endpoint }, 'DELETE').catch(() => {});
    await subscription.unsubscribe();
  });

/** Renews the subscription for whoever is here, in this page's language. An account's ends when it signs out. */
export async function renew() {
  const { notifyFor } = preferences.value;
  if (canPush && notifyFor && notifyFor !== account.value?.player) await turnOff();
  else await inTurn(async () => (pushIsOn() ? subscribe(preferences.value.notifyOff) : undefined));
}

/** @param {(page: string) => boolean} done whether one that opens a page has served its purpose */
export async function closeNotifications(done) {
  const shown = (await (await navigator.serviceWorker.getRegistration())?.getNotifications()) ?? [];
  for (const notification of shown) if (done(notification.data)) notification.close();
}

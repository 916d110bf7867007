// What offline play and notifications do in the background, once the first page is on show.
import { engineHere, engineKnown, offline, ROOM_KEY, registerWorker } from '../core/device.js';
import { load } from '../core/load.js';
import { inLiveGame } from '../core/me.js';
import { account, preferences } from '../core/profile.js';
import { ENGINE_BYTES } from '../core/release.js';
import { path } from '../core/router.js';
import { keysFrom, recall } from '../core/storage.js';
import { answerTaps } from './taps.js';

let installed = matchMedia('(display-mode: standalone)').matches;
let fetching = false;

/** An installed app gets the engine, as does a browser that has lost the one it had. A live game goes first. */
async function fetchEngineIfDue() {
  await engineKnown;
  const { engine } = preferences.value;
  const wanted = engine === 'wanted' || (installed && engine !== 'removed');
  if (!wanted || !ENGINE_BYTES || engineHere.value || offline.value || inLiveGame.value || fetching) return;
  fetching = true;
  await (await load(import('./download.js'))).fetchEngineUnasked();
}

async function sendStored() {
  if (recall('learn.account').includes('"unsaved":true')) await import('../learn/progress.js'); // which sends an account's by itself
  if (!offline.value && keysFrom(ROOM_KEY).length > 0) (await import('./kept.js')).sendFinished();
}

async function renewNotifications() {
  if (preferences.value.notify) await (await import('../push/subscription.js')).renew();
}

/** A notification goes once its page has been seen. */
async function closeSeen() {
  if (!preferences.value.notify || document.hidden) return;
  await (await import('../push/subscription.js')).closeNotifications((page) => page === path.value);
}

/** What cannot load now is tried again at the next visit. */
const quietly = (/** @type {() => Promise<void>} */ task) => () => task().catch(() => {});

export function startOffline() {
  registerWorker();
  answerTaps();
  addEventListener('appinstalled', () => {
    installed = true;
    quietly(fetchEngineIfDue)();
  });
  for (const store of [offline, inLiveGame]) store.follow(quietly(fetchEngineIfDue));
  for (const store of [offline, account]) store.follow(quietly(sendStored));
  account.follow(quietly(renewNotifications));
  path.follow(quietly(closeSeen));
  document.addEventListener('visibilitychange', quietly(closeSeen));
}

// Putting the engine on this device, and taking it off.
import { Refusal } from '../core/api.js';
import { ENGINE_URL, engineHere, registerWorker } from '../core/device.js';
import { prefer } from '../core/profile.js';
import { assets, ENGINE_BYTES } from '../core/release.js';
import { locale, t } from '../core/text.js';
import { toast } from '../ui/notices.js';
import 'texts:offline';

export const engineSize = () =>
  new Intl.NumberFormat(locale, { style: 'unit', unit: 'megabyte', maximumFractionDigits: 1 }).format(
    ENGINE_BYTES / 1e6,
  );

/** Resolves once the app can be played with no network, or rejects with a Refusal. */
export async function fetchEngine() {
  try {
    if (!(await registerWorker())) throw new Error('there is no service worker');
    const init = /** @type {RequestInit} */ ({ priority: 'low' });
    await (await caches.open(assets)).add(new Request(ENGINE_URL, init));
    await navigator.serviceWorker.ready;
  } catch {
    throw new Refusal('unavailable', t('offline.notFetched'));
  }
  prefer({ engine: 'wanted' });
  engineHere.set(true);
}

/** Fetches the engine unasked, and says so. After a failure, the next visit tries again. */
export function fetchEngineUnasked() {
  toast(t('offline.fetching', { size: engineSize() }));
  return fetchEngine().catch(() => {});
}

export async function removeEngine() {
  prefer({ engine: 'removed' });
  engineHere.set(false);
  // Every release's goes, or the next would be fetched in its place.
  const folders = (await caches.keys()).filter((name) => name.startsWith(new URL('..', assets).href));
  for (const folder of folders) await (await caches.open(folder)).delete(`${folder}engine.wasm`, { ignoreVary: true });
}

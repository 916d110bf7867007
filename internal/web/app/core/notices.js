// What the moderators have to tell this player, and whether the player is one of them.
/** @import { Notices } from './wire.js' */
import { useEffect } from 'preact/hooks';
import { api, useInfo } from './api.js';
import { account, token } from './profile.js';
import { path } from './router.js';
import { Store, useStore } from './store.js';

/** Moving from page to page asks no more often than this. */
const FRESH_MS = 30_000;

export const ownNotices = new Store(/** @type {Notices} */ ({ notices: [] }));

let askedAt = 0;
let askedAs = '';

/** Asks the server again. A failure is mended on a later page. */
export function askNotices() {
  [askedAt, askedAs] = [Date.now(), token()];
  api('api/me/notices').then(
    (answer) => ownNotices.set(answer),
    () => {},
  );
}

export function useNotices() {
  const { database } = useInfo();
  useEffect(() => {
    if (askedAs !== token()) ownNotices.set({ notices: [] });
    if (database && (askedAs !== token() || Date.now() - askedAt > FRESH_MS)) askNotices();
  }, [database, useStore(account), useStore(path)]);
  return useStore(ownNotices);
}

// The service worker. It keeps each release's files in a cache of their own, named by their folder's address,
// and opens the app from there when the server does not answer. It stores nothing from under api/.
// It also shows the notifications that the server pushes.

/**
 * The server writes `site` above this script.
 * @typedef {{release: string, pages: string}} Site
 */
const service = /** @type {ServiceWorkerGlobalScope & {site: Site}} */ (/** @type {unknown} */ (self));
const { site, registration } = service;
const { scope } = registration;

const RELEASE_HEADER = 'Doublecross-Release';
const PAGES = new RegExp(site.pages);

/** How long a page waits for the network before it opens from the cache. */
const NETWORK_MS = 4000;

/** How long a tap on a notification waits for the windows to answer. A browser lets it open one only for a moment. */
const BID_MS = 700;

/** The most earlier releases that are kept for tabs which stay open. */
const EARLIER_KEPT = 3;

const folderOf = (/** @type {string} */ release) => `${scope}assets/${release}/`;

/** @type {(folder: string, name: string) => Promise<Response | undefined>} */
const cached = (folder, name) => caches.match(folder + name, { cacheName: folder, ignoreVary: true });

/** Returns the stored releases, the latest first. One that has no page is not whole. */
async function releases() {
  const folders = (await caches.keys()).filter((name) => name.startsWith(`${scope}assets/`));
  const all = await Promise.all(folders.map(async (folder) => ({ folder, page: await cached(folder, 'page') })));
  const storedAt = (/** @type {{page?: Response}} */ { page }) => Number(page?.headers.get('Stored-At') ?? 0);
  return all.sort((a, b) => storedAt(b) - storedAt(a));
}

// Any worker serves any release, so a new one waits until every tab has closed. If it took over at once,
// Chromium could lose a page that was loading just then.
const firstLanguage = new URL(location.href).searchParams.get('language');
service.addEventListener('install', (event) => event.waitUntil(keep(site.release, firstLanguage)));
service.addEventListener('activate', (event) => event.waitUntil(service.clients.claim()));

/**
 * Makes a release the latest, whole and with the engine if another has one, or fails and changes nothing.
 * @param {string} release
 * @param {string | null} language
 */
async function keep(release, language) {
  const folder = folderOf(release);
  const isLatest = async () => {
    const [latest] = await releases();
    return latest?.folder === folder && latest.page?.headers.get('Content-Language') === language;
  };
  if (await isLatest()) return;
  await navigator.locks.request(scope, async () => (await isLatest()) || store(folder, `${language}`));
}

/**
 * @param {string} folder
 * @param {string} language
 */
async function store(folder, language) {
  const files = await (await fetch(`${folder}all/${language}`)).formData();
  const engines = await Promise.all((await releases()).map((other) => cached(other.folder, 'engine.wasm')));
  const cache = await caches.open(folder);
  if (files.has('workers/go.js') && engines.some(Boolean) && !(await cached(folder, 'engine.wasm'))) {
    await cache.add(`${folder}engine.wasm`);
  }
  const assets = [...files].filter(([name]) => name.includes('.'));
  await Promise.all(assets.map(([name, content]) => cache.put(folder + name, new Response(content))));

  const text = (/** @type {string} */ name) => new Response(files.get(name)).text();
  const html = (await text('page')).replace('<base href="./">', `<base href="${scope}">`);
  const headers = {
    'Content-Type': 'text/html; charset=utf-8',
    'Content-Language': language,
    'Content-Security-Policy': await text('policy'),
    'Referrer-Policy': 'same-origin',
    'Stored-At': `${Date.now()}`,
  };
  await cache.put(`${folder}page`, new Response(html, { headers }));
}

service.addEventListener('fetch', (event) => {
  const { request } = event;
  const url = new URL(request.url);
  const address = url.origin + url.pathname;
  if (request.method !== 'GET' || !address.startsWith(scope)) return;
  const path = address.slice(scope.length);
  if (path.startsWith('assets/')) event.respondWith(file(request, path));
  else if (request.mode === 'navigate' && PAGES.test(`/${path.replace(/\/$/, '')}`)) event.respondWith(page(event));
});

/**
 * @param {Request} request
 * @param {string} path
 */
async function file(request, path) {
  const [, release, name] = /^assets\/(?:([0-9a-f]{12})\/)?(.*)/.exec(path) ?? [];
  const folder = release ? folderOf(release) : (await releases())[0]?.folder;
  const response = folder && (await cached(folder, name));
  if (response) return response;
  const fetched = await fetch(request);
  return !release || fetched.headers.get(RELEASE_HEADER) === release ? fetched : Response.error();
}

/**
 * Returns the server's page if that and its files come in time, and otherwise the latest that is stored.
 * @param {FetchEvent} event
 */
async function page(event) {
  const fetching = fetch(event.request);
  const usable = fetching
    .then(async (response) => {
      const release = response.headers.get(RELEASE_HEADER); // with none, the answer is a proxy's own
      if (response.status >= 500) return undefined;
      if (release) await keep(release, response.headers.get('Content-Language'));
      return response;
    })
    .catch(() => undefined);
  event.waitUntil(Promise.all([dropEarlier(), usable]));
  const late = new Promise((done) => setTimeout(done, NETWORK_MS));
  return (await Promise.race([usable, late])) ?? (await releases())[0]?.page ?? fetching;
}

/** Deletes the releases that no open page can need, unless one is being stored. */
const dropEarlier = () =>
  navigator.locks.request(scope, { ifAvailable: true }, async (lock) => {
    if (!lock) return;
    const open = await service.clients.matchAll({ type: 'window' });
    const unused = (await releases()).slice(open.length > 0 ? 1 + EARLIER_KEPT : 1);
    await Promise.all(unused.map(({ folder }) => caches.delete(folder)));
  });

service.addEventListener('push', (event) => {
  /** @type {import('../core/wire.js').Notification} */
  const { kind, title, body, page, language } = event.data?.json() ?? {};
  // The tag has it replace the last of its kind.
  const options = { body, lang: language, tag: kind, renotify: true, data: page, icon: `${scope}assets/icons/192.png` };
  event.waitUntil(registration.showNotification(title, options));
});

service.addEventListener('notificationclick', (event) => {
  event.notification.close();
  event.waitUntil(show(event.notification.data));
});

/**
 * Shows a page in the window that suits it best, or in a new one. A window goes there by itself, so that it can
 * ask first in the middle of a game.
 * @param {string} page
 */
async function show(page) {
  const windows = await service.clients.matchAll({ type: 'window' }); // the last in focus first
  const bids = await Promise.all(windows.map((client) => bidOf(client, page)));
  const best = windows[bids.indexOf(Math.max(1, ...bids))];
  best?.postMessage(page);
  await (best ? best.focus() : service.clients.openWindow(scope + page));
}

/**
 * Asks a window how well it suits a page, which offline/taps.js answers. Its `url` would not tell, since that
 * stays as it was loaded. One that is frozen, or still loading, counts as 0.
 * @param {WindowClient} client
 * @param {string} page
 * @returns {Promise<number>}
 */
const bidOf = (client, page) =>
  new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = ({ data }) => resolve(data);
    client.postMessage(page, [port2]);
    setTimeout(resolve, BID_MS, 0);
  });

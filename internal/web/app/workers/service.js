// The service worker. It keeps each release's files in a cache of their own, named by their folder's address,
// and opens the app from there when the server does not answer. It stores nothing from under api/.
// It also shows the notifications that the server pushes.

/**
 * The server writes `site` above this script.
 * @typedef {{release: string, pages: string, policy: string, engine: boolean}} Site
 */
const service = /** @type {ServiceWorkerGlobalScope & {site: Site}} */ (/** @type {unknown} */ (self));
const { site, registration } = service;
const { scope } = registration;

const RELEASE_HEADER = 'Doublecross-Release';
const PAGES = new RegExp(site.pages);

/** How long a page waits for the network before it opens from the cache. */
const NETWORK_MS = 4000;

/** The most earlier releases that are kept for tabs which stay open. */
const EARLIER_KEPT = 3;

const folderOf = (/** @type {string | null} */ release) => `${scope}assets/${release}/`;
const ownFolder = folderOf(site.release);
const releaseCaches = async () => (await caches.keys()).filter((name) => name.startsWith(`${scope}assets/`));

/** @type {(folder: string, name: string) => Promise<Response | undefined>} */
const cached = (folder, name) => caches.match(folder + name, { cacheName: folder, ignoreVary: true });

// A release takes over at once. The pages that are open go on with their own, whose files have other addresses.
service.addEventListener('install', (event) => event.waitUntil(install().then(() => service.skipWaiting())));
service.addEventListener('activate', (event) => event.waitUntil(service.clients.claim()));

/** Stores this release whole, or fails and leaves the one before in charge. */
async function install() {
  const language = new URL(location.href).searchParams.get('language');
  const files = await (await fetch(`${ownFolder}all/${language}`)).formData();
  const engines = await Promise.all((await releaseCaches()).map((folder) => cached(folder, 'engine.wasm')));
  const cache = await caches.open(ownFolder);
  if (site.engine && engines.some(Boolean) && !(await cached(ownFolder, 'engine.wasm'))) {
    await cache.add(`${ownFolder}engine.wasm`);
  }
  const store = (/** @type {string} */ name) => cache.put(ownFolder + name, new Response(files.get(name)));
  await Promise.all([...files.keys()].filter((name) => name !== 'page').map(store));
  await store('page'); // last, since it is the sign that the rest is there
}

service.addEventListener('fetch', (event) => {
  const { request } = event;
  const url = new URL(request.url);
  const address = url.origin + url.pathname;
  if (request.method !== 'GET' || !address.startsWith(scope)) return;
  const path = address.slice(scope.length);
  if (path.startsWith('assets/')) event.respondWith(file(request, path));
  else if (request.mode === 'navigate' && PAGES.test(`/${path.replace(/\/$/, '')}`)) {
    event.waitUntil(dropEarlier());
    event.respondWith(page(request));
  }
});

/**
 * @param {Request} request
 * @param {string} path
 */
async function file(request, path) {
  const [, release, name] = /^assets\/(?:([0-9a-f]{12})\/)?(.*)/.exec(path) ?? [];
  const response = await cached(folderOf(release ?? site.release), name);
  if (response) return response;
  const fetched = await fetch(request);
  return !release || fetched.headers.get(RELEASE_HEADER) === release ? fetched : Response.error();
}

/**
 * Returns the server's page if that comes in time and its files are here, and otherwise the stored one.
 * @param {Request} request
 */
async function page(request) {
  const fetching = fetch(request);
  const usable = async () => {
    const response = await fetching;
    const release = response.headers.get(RELEASE_HEADER);
    if (response.status >= 500) return null;
    if (!release || (await cached(folderOf(release), 'page'))) return response; // with none, it is a proxy's own
    await update();
    return (await cached(folderOf(release), 'page')) && response;
  };
  const late = new Promise((done) => setTimeout(done, NETWORK_MS));
  return (await Promise.race([usable().catch(() => null), late])) ?? (await storedPage()) ?? fetching;
}

/** Resolves once the server's present release has been stored, or has failed to be. */
async function update() {
  await registration.update();
  const next = registration.installing;
  if (next) await new Promise((done) => next.addEventListener('statechange', done));
}

async function storedPage() {
  const html = await (await cached(ownFolder, 'page'))?.text();
  const headers = {
    'Content-Type': 'text/html; charset=utf-8',
    'Content-Security-Policy': site.policy,
    'Referrer-Policy': 'same-origin',
  };
  return html && new Response(html.replace('<base href="./">', `<base href="${scope}">`), { headers });
}

/** Deletes the earlier releases that no open page can need. */
async function dropEarlier() {
  const names = await releaseCaches();
  const earlier = names.slice(0, Math.max(names.indexOf(ownFolder), 0));
  const open = await service.clients.matchAll({ type: 'window' });
  const unused = open.length > 0 ? earlier.slice(0, -EARLIER_KEPT) : earlier;
  await Promise.all(unused.map((name) => caches.delete(name)));
}

service.addEventListener('push', (event) => {
  /** @type {import('../core/wire.js').Notification} */
  const { kind, title, body, page, language } = event.data?.json() ?? {};
  // The tag has it replace the last of its kind.
  const options = { body, lang: language, tag: kind, renotify: true, data: page, icon: `${scope}assets/icons/192.png` };
  event.waitUntil(registration.showNotification(title, options));
});

service.addEventListener('notificationclick', (event) => {
  event.notification.close();
  event.waitUntil(show(scope + event.notification.data));
});

/**
 * Brings a page to the front, or opens it. No other tab is sent there, since it may be in the middle of a game.
 * @param {string} address
 */
async function show(address) {
  const open = (await service.clients.matchAll({ type: 'window' })).find(({ url }) => url === address);
  await (open ? open.focus() : service.clients.openWindow(address));
}

/** @import { VNode } from 'preact' */
import { h, render } from 'preact';
import { languageSetting, setLanguage } from './core/language.js';
import { mayLeavePage } from './core/leaving.js';
import { importPart, load } from './core/load.js';
import { expecting } from './core/me.js';
import { account, preferences } from './core/profile.js';
import { findRoute, parseCode, path, startRouter } from './core/router.js';
import { t } from './core/text.js';
import { NoSuchRoom } from './home/join.js';
import { Button } from './ui/controls.js';
import { errorText } from './ui/notices.js';
import { Notice } from './ui/page.js';
import 'texts:app,board,home,names,room';

/**
 * Returns the page at an address, once its module has loaded.
 * @param {string} address
 * @returns {Promise<VNode<object> | null>}
 */
async function pageAt(address) {
  const route = findRoute(address);
  if (!route) return null;
  const props = { ...route.props };
  if (address.startsWith('r/')) {
    props.code = parseCode(String(props.code));
    if (!props.code) return /** @type {VNode<object>} */ (h(NoSuchRoom, { typed: String(route.props.code) }));
  }
  try {
    const module = await load(importPart(route.module));
    return h(module[route.component], { key: JSON.stringify(props), ...props });
  } catch (error) {
    const again = h(Button, { kind: 'primary', onClick: () => location.reload() }, t('app.tryAgain'));
    return /** @type {VNode<object>} */ (h(Notice, { title: t('app.notLoadedTitle'), text: errorText(error) }, again));
  }
}

const root = /** @type {HTMLElement} */ (document.getElementById('app'));

/** Starts the keyboard at the top of each new screen, which a page that was loading brings too. */
const screens = new MutationObserver((changes) => {
  const main = root.querySelector('main');
  const isNew = main && changes.some(({ addedNodes }) => [...addedNodes].includes(main));
  if (isNew && document.activeElement === document.body) main.focus({ preventScroll: true });
});

/** @param {string} address */
async function show(address) {
  const page = await pageAt(address);
  if (address !== path.value) return;
  if (root.hasChildNodes()) screens.observe(root, { childList: true });
  render(page, root);
}

preferences.follow(({ theme }) => document.documentElement.setAttribute('data-theme', theme));
if (languageSetting()) setLanguage(languageSetting()); // Safari keeps it for only a week from each visit
startRouter(mayLeavePage);
let started = false;
path.follow(async (address) => {
  await show(address);
  if (!started) drawn().then(loadTheRest);
  started = true;
});

/** Resolves once the page is more than an empty frame, so that its data has had the link to itself, or after a while. */
async function drawn() {
  const [mostMs, stepMs] = [1000, 50];
  for (let waited = 0; waited < mostMs; waited += stepMs) {
    if (root.querySelector('main:not(.notice), main > h1:not(.unseen)')) break;
    await new Promise((done) => setTimeout(done, stepMs));
  }
  await new Promise((done) => {
    requestAnimationFrame(() => setTimeout(done));
    setTimeout(done, mostMs); // A hidden tab draws no frames.
  });
}

/** Fetches what the first page did not wait for. Whatever fails is asked for again when it is needed. */
function loadTheRest() {
  for (const store of [account, expecting, path]) store.follow(openInbox);
  // Going home, or into a game, should never wait for the network.
  Promise.allSettled([import('./room/room.js'), import('./home/home.js')]);
  // Without a service worker the app works as it does on plain http, until the next visit.
  if (!navigator.serviceWorker) return;
  import('./offline/start.js').then(
    ({ startOffline }) => startOffline(),
    () => {},
  );
}

// Whoever cannot load it now is told of nothing until the next page, which tries again.
const openInbox = () =>
  (account.value || expecting.value) &&
  load(import('./challenge/inbox.js')).then(
    (inbox) => inbox.start(),
    () => {},
  );

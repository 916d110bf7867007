// Addresses are relative to the page's base, with no leading slash: '', 'tv', 'r/CODE', 'r/CODE/2'.
import { historyState } from './storage.js';
import { Store } from './store.js';

/** Where the site is mounted, ending in a slash. */
export const base = document.baseURI;

const currentPath = () => location.pathname.slice(new URL(base).pathname.length).replace(/\/$/, '');

export const path = new Store(currentPath());

/**
 * @param {string} to
 * @param {{replace?: boolean}} [options] replace leaves no entry for the Back button
 */
export function navigate(to, { replace = false } = {}) {
  const url = new URL(to, base);
  history[replace || url.href === location.href ? 'replaceState' : 'pushState'](historyState(), '', url);
  if (currentPath() !== path.value) scrollTo(0, 0);
  path.set(currentPath());
}

/** Makes plain links within the site, and the Back button, change the page without a reload. */
export function startRouter() {
  // The base was written relative to the first address, and must not move with later ones.
  document.querySelector('base')?.setAttribute('href', base);
  addEventListener('popstate', () => {
    history.replaceState(historyState(), '');
    path.set(currentPath());
  });
  addEventListener('click', (event) => {
    const link = event.target instanceof Element ? event.target.closest('a') : null;
    const modified = event.ctrlKey || event.metaKey || event.shiftKey || event.altKey;
    if (!link || modified || event.defaultPrevented || link.target || link.hasAttribute('download')) return;
    if (!link.href.startsWith(base) || /^(api|assets)\//.test(link.href.slice(base.length))) return;
    event.preventDefault();
    navigate(link.href);
  });
}

/**
 * Returns the code that a person typed or pasted, alone or in a link, or '' if it cannot be one.
 * @param {string} text
 */
export function parseCode(text) {
  const code = (/.*\/r\/([^/?#]+)/i.exec(text)?.[1] ?? text)
    .toUpperCase()
    .replace(/%20|[\s\p{Pd}]/gu, '')
    .replace(/O/g, '0')
    .replace(/[IL]/g, '1');
  return /^[0-9A-HJKMNP-TV-Z]{8}$/.test(code) ? code : '';
}

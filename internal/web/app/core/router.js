// Addresses are relative to the page's base, with no leading slash: '', 'tv', 'r/CODE', 'r/CODE/2'.
// routes.json lists them, and the server writes it into the page.
import { fromServer } from './release.js';
import { historyState } from './storage.js';
import { Store } from './store.js';
import { plainDigits } from './text.js';

/** Where the site is mounted, ending in a slash. */
export const base = document.baseURI;

/** @param {{pathname: string}} url */
const pathOf = (url) => url.pathname.slice(new URL(base).pathname.length).replace(/\/$/, '');
const currentPath = () => pathOf(location);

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

/**
 * Makes plain links within the site, and the Back button, change the page without a reload.
 * @param {() => Promise<boolean>} mayLeave is asked before a link, Back or Forward leads to another page
 */
export function startRouter(mayLeave) {
  // The base was written relative to the first address, and must not move with later ones.
  document.querySelector('base')?.setAttribute('href', base);
  // The address has changed by now, but the page stays until the answer. Whoever stays gets its address back.
  addEventListener('popstate', async () => {
    history.replaceState(historyState(), '');
    if (currentPath() === path.value || (await mayLeave())) path.set(currentPath());
    else if (currentPath() !== path.value) navigate(path.value);
  });
  addEventListener('click', async (event) => {
    const link = event.target instanceof Element ? event.target.closest('a') : null;
    const modified = event.ctrlKey || event.metaKey || event.shiftKey || event.altKey;
    if (!link || modified || event.defaultPrevented || link.target || link.hasAttribute('download')) return;
    if (!link.href.startsWith(base) || !findRoute(pathOf(link))) return;
    event.preventDefault();
    const { href } = link;
    if (pathOf(link) === path.value || (await mayLeave())) navigate(href);
  });
}

/** @type {Record<string, string>} */
const ROUTES = fromServer('routes');

/**
 * Returns the page at a path: its module, its component's name and its props. A fixed segment is
 * preferred to a parameter, so that 't/new' is not the tournament 'new'.
 * @param {string} address
 */
export function findRoute(address) {
  const segments = address.split('/');
  const parameters = (/** @type {string} */ pattern) => pattern.split('{').length;
  for (const pattern of Object.keys(ROUTES).sort((a, b) => parameters(a) - parameters(b))) {
    const parts = pattern.split('/');
    /** @type {Record<string, string | number>} */
    const props = {};
    const fits = (/** @type {string} */ part, /** @type {number} */ i) => {
      const [, name, number] = /^\{(\w+)(:number)?\}$/.exec(part) ?? [];
      if (!name) return part === segments[i];
      props[name] = number ? Number(segments[i]) : decoded(segments[i]);
      return number ? /^\d+$/.test(segments[i]) : segments[i] !== '';
    };
    const [module, component] = ROUTES[pattern].split('#');
    if (parts.length === segments.length && parts.every(fits)) return { module, component, props };
  }
  return null;
}

/** @param {string} segment */
function decoded(segment) {
  try {
    return decodeURIComponent(segment);
  } catch {
    return segment; // such as '%ff', which is not UTF-8
  }
}

/**
 * Returns the code that a person typed or pasted, alone or in a link, or '' if it cannot be one.
 * @param {string} text
 */
export function parseCode(text) {
  const code = (/.*\/[grt]\/([^/?#]+)/i.exec(text)?.[1] ?? plainDigits(text))
    .toUpperCase()
    .replace(/%20|[\s\p{Pd}\p{Cf}]/gu, '')
    .replace(/O/g, '0')
    .replace(/[IL]/g, '1');
  return /^[0-9A-HJKMNP-TV-Z]{8}$/.test(code) ? code : '';
}

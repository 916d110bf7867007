// Loading on demand, which keeps whatever a page does not need out of it.
/** @import { ComponentType } from 'preact' */
import { h } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { Refusal } from './api.js';
import { assets, fromServer } from './release.js';
import { loadArea, t } from './text.js';

/** @type {Record<string, {scripts: string[], texts?: string[], styles?: string[]}>} the files of each module that loads on demand */
const PARTS = fromServer('parts');

/** @type {Map<string | null, Promise<unknown> | null>} the page came with its first ones */
const sheets = new Map(
  Array.from(document.querySelectorAll('[data-sheet]'), (own) => [own.getAttribute('data-sheet'), null]),
);

/** @param {string} name */
function loadSheet(name) {
  const link = Object.assign(document.createElement('link'), { rel: 'stylesheet', href: assets + name });
  if (!sheets.has(name)) {
    const loading = new Promise((onload, onerror) => document.head.append(Object.assign(link, { onload, onerror })));
    sheets.set(name, loading);
    loading.catch(() => sheets.delete(name));
  }
  return sheets.get(name);
}

/**
 * Returns a module once its texts and sheets have arrived too. All its files are asked for at once.
 * @param {string} name its path under app/
 */
export async function importPart(name) {
  const { scripts, texts = [], styles = [] } = PARTS[name];
  const [href, ...shared] = scripts.map((script) => assets + script);
  // Only the first is run from here, so that modules run in the order of their imports.
  for (const href of shared) {
    if ([...document.querySelectorAll('link')].some((link) => link.href === href)) continue;
    document.head.append(Object.assign(document.createElement('link'), { rel: 'modulepreload', href }));
  }
  const [module] = await Promise.all([import(href), ...texts.map(loadArea), ...styles.map(loadSheet)]);
  return module;
}

// The server's bundler turns each import() of the app's into a call of this.
Object.assign(globalThis, { importPart });

/**
 * Returns a module that is being imported, or rejects with a Refusal.
 * @template {object} Module
 * @param {Promise<Module>} importing
 */
export async function load(importing) {
  try {
    return await importing;
  } catch (error) {
    if (error instanceof SyntaxError) reportError(error);
    throw new Refusal('unavailable', t('app.partNotLoaded'));
  }
}

/**
 * Returns a component that loads its module when it is first drawn, and draws nothing until then.
 * @template {object} Module
 * @template {keyof Module} Name
 * @param {() => Promise<Module>} importModule
 * @param {Name} name the component among the module's exports
 * @param {(error: unknown, props: {onClose?: () => void}) => void} [onFailure]
 * @returns {Module[Name]}
 */
export function lazy(importModule, name, onFailure) {
  /** @type {Module | undefined} */
  let module;
  const Lazy = (/** @type {object} */ props) => {
    const [shown, setShown] = useState(Boolean(module));
    useEffect(() => {
      if (shown) return;
      load(importModule()).then(
        (arrived) => {
          module = arrived;
          setShown(true);
        },
        (error) => onFailure?.(error, props),
      );
    }, []);
    return module ? h(/** @type {ComponentType} */ (module[name]), props) : null;
  };
  return /** @type {Module[Name]} */ (Lazy);
}

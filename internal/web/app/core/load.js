// Loading on demand, which keeps whatever a first game does not need out of it.
/** @import { ComponentType } from 'preact' */
import { h } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { Refusal } from './api.js';
import { assets } from './release.js';
import { loadArea, t } from './text.js';

/**
 * What a module exports as `needs`, to have it loaded before the module is used.
 * @typedef {object} Needs
 * @property {string[]} [text] areas of the catalogue
 * @property {string[]} [styles] sheets, by their path under app/
 */

/** @type {Map<string, Promise<unknown>>} */
const sheets = new Map();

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
 * Returns a module once what it needs has arrived too, or rejects with a Refusal.
 * @template {object} Module
 * @param {Promise<Module>} importing
 */
export async function load(importing) {
  try {
    const module = await importing;
    const { text = [], styles = [] } = /** @type {{needs?: Needs}} */ (module).needs ?? {};
    await Promise.all([...text.map(loadArea), ...styles.map(loadSheet)]);
    return module;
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

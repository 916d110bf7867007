import { useLayoutEffect, useState } from 'preact/hooks';

/**
 * A value that components can follow.
 * @template T
 */
export class Store {
  /** @type {Set<(value: T) => void>} */
  #listeners = new Set();

  /** @param {T} value */
  constructor(value) {
    this.value = value;
  }

  /** @param {T} value */
  set(value) {
    this.value = value;
    for (const listener of this.#listeners) listener(value);
  }

  /**
   * Calls listener now and after each change, until the returned function is called.
   * @param {(value: T) => void} listener
   */
  follow(listener) {
    this.#listeners.add(listener);
    listener(this.value);
    return () => void this.#listeners.delete(listener);
  }
}

/**
 * Returns a store's value, and renders again when it changes.
 * @template T
 * @param {Store<T>} store
 */
export function useStore(store) {
  const [, setValue] = useState(store.value);
  useLayoutEffect(() => store.follow(setValue), [store]);
  return store.value;
}

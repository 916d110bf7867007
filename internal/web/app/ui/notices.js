// Toasts, which everyone sees, and announcements, which only screen readers get.
import { h } from 'preact';
import { useState } from 'preact/hooks';
import { Store, useStore } from '../core/store.js';
import { sentence } from '../core/words.js';

const TOAST_MS = 5000;
const SPOKEN_KEPT = 20;

const toasts = new Store('');
const spoken = new Store(/** @type {{id: number, text: string}[]} */ ([]));
let toastTimer = 0;

/** @param {string} text */
export function toast(text) {
  toasts.set(text);
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => toasts.set(''), TOAST_MS);
}

/**
 * Takes a toast down early, if it is the one showing.
 * @param {string} text
 */
export function retract(text) {
  if (toasts.value === text) toasts.set('');
}

/** @param {unknown} error */
export const errorText = (error) => sentence(error instanceof Error ? error.message : String(error));

/**
 * Shows why something failed.
 * @param {unknown} error
 */
export const complain = (error) => toast(errorText(error));

/**
 * Tells screen readers.
 * @param {string} text
 */
export function announce(text) {
  spoken.set([...spoken.value, { id: lastSpoken() + 1, text }].slice(-SPOKEN_KEPT));
}

const lastSpoken = () => spoken.value.at(-1)?.id ?? 0;

/** The page has one, and so has an open dialog, which hides the page from screen readers. */
export function Toast() {
  const text = useStore(toasts);
  return h('div', { class: 'toasts', role: 'alert' }, text && h('p', { class: 'toast' }, text));
}

/**
 * The page has one, and so has an open dialog, as with {@link Toast}.
 * @param {{fromNow?: boolean}} props fromNow leaves out what was said before
 */
export function Announcements({ fromNow = false }) {
  const all = useStore(spoken);
  const [skipped] = useState(fromNow ? lastSpoken() : 0);
  const lines = all.filter(({ id }) => id > skipped).map(({ id, text }) => h('p', { key: id }, text));
  return h('div', { class: 'announcements unseen', role: 'log', 'aria-live': 'polite' }, lines);
}

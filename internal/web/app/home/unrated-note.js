import { h } from 'preact';
import { t } from '../core/text.js';

/**
 * Warns that a game on these terms would not be rated against a built-in level, where that is so.
 * @param {{terms: {rated?: boolean, cols: number, rows: number, opening?: string}}} props
 */
export function UnratedNote({ terms: { rated, cols, rows, opening = 'empty' } }) {
  const measured = cols === 5 && rows === 5 && opening === 'empty';
  return rated && !measured ? h('p', { class: 'advice' }, t('app.unratedBoard')) : null;
}

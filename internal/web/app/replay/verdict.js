import { h } from 'preact';
import { t } from '../core/text.js';
import { winnerClass } from './review.js';
import { chanceText, marginText } from './wording.js';

/**
 * Says how a position ends, and whether that is proved, a guess or not known.
 * @param {object} props
 * @param {string[]} props.names
 * @param {number} [props.proved] seat 0's final margin
 * @param {number} [props.chance] seat 0's
 * @param {number} [props.control] the seat that holds it, which is worth saying only while no margin is proved
 * @param {string} props.pending what to say with no margin
 */
export function Verdict({ names, proved, chance, control, pending }) {
  const say = (/** @type {string} */ kind, /** @type {string} */ label, /** @type {string} */ text) =>
    h('p', { class: `verdict ${kind}` }, h('b', null, label), h('span', null, text));
  if (proved !== undefined) {
    const result = marginText(names, proved);
    return say(`proved ${winnerClass(proved)}`, t('replay.proved'), t('replay.withBestPlay', { result }));
  }
  const held =
    control !== undefined &&
    say(`control seat-${control}`, t('replay.control'), t('replay.holdsControl', { name: names[control] }));
  if (chance === undefined) return [held, say('unknown', t('replay.notKnown'), pending)];
  return [held, say('estimated', t('replay.chance'), chanceText(names, chance))];
}

import { h } from 'preact';
import { shownName, t } from '../core/text.js';
import { Icon } from './icons.js';

/**
 * A person's name. A registered player's has an icon, which no guest can type, and links to their profile.
 * @param {{name: string, handle?: string, class?: string}} props
 */
export function PlayerName({ name, handle, class: kind = 'name' }) {
  if (!handle) return h('bdi', { class: kind }, shownName(name));
  // A new tab, because leaving the page would leave the game.
  const link = { href: `players/${handle}`, target: '_blank', title: t('app.registered') };
  return h('a', { class: `${kind} registered`, ...link }, h(Icon, { name: 'person' }), h('bdi', null, name));
}

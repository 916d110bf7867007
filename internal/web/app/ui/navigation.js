// The site's one navigation: links in the top bar where they fit, and in the menu at every width.
import { h } from 'preact';
import { useInfo } from '../core/api.js';
import { ownNotices } from '../core/notices.js';
import { account } from '../core/profile.js';
import { path } from '../core/router.js';
import { useStore } from '../core/store.js';
import { t } from '../core/text.js';
import { Dialog } from './dialog.js';
import { Icon } from './icons.js';

/** @typedef {[label: string, action: () => void]} MenuItem */

/** @param {{class: string, label: string, all?: boolean, onClick?: () => void}} props all adds those that the bar has no room for */
export function SiteLinks({ label, all, onClick, ...rest }) {
  const signedIn = useStore(account);
  const { database } = useInfo();
  const [section] = useStore(path).split('/');
  const places = [
    ['learn', t('app.learn')],
    ['puzzles', t('app.puzzles')],
    ['analysis', t('app.analysis')],
  ];
  const open = !signedIn?.class; // A pupil has nothing to do with strangers.
  if (open) places.push(['tv', t('app.tv')]);
  if (database && open) places.push(['t', t('app.tournaments')], ['leaderboard', t('app.leaderboard')]);
  if (database && (all || !open)) places.push(['g', t('app.groups')]);
  if (database && all && open) places.push(['programs', t('app.programs')]);
  if (signedIn && all) places.push(['challenges', t('app.challenges')]);
  if (useStore(ownNotices).moderator && all) places.push(['mod', t('app.moderation')]);
  const links = places.map(([href, text]) =>
    h('a', { href, onClick, 'aria-current': href === section ? 'page' : undefined }, text),
  );
  return h('nav', { 'aria-label': label, ...rest }, links);
}

/** Leads a guest to signing in, and anyone else to their profile. */
export function AccountLink() {
  const signedIn = useStore(account);
  const here = useStore(path);
  if (!useInfo().database) return null;
  const signInPage = here.startsWith('sign') ? `signin${location.search}` : `signin${here && `?next=${here}`}`;
  const [href, text] = signedIn ? [`players/${signedIn.handle}`, signedIn.handle] : [signInPage, t('app.signIn')];
  return h(
    'a',
    { class: signedIn ? 'account-link signed-in' : 'account-link', href, 'aria-label': text },
    h(Icon, { name: 'person' }),
    h('span', null, text),
  );
}

/** @param {{own: MenuItem[], general: MenuItem[], onClose: () => void}} props own are the items of this screen */
export function Menu({ own, general, onClose }) {
  const signedIn = useStore(account);
  const button = (/** @type {MenuItem} */ [label, action]) => {
    const onClick = () => {
      onClose();
      action();
    };
    return h('button', { key: label, type: 'button', onClick }, label);
  };
  return h(
    Dialog,
    { title: t('app.menu'), kind: 'menu', onClose },
    own.length > 0 && h('div', { class: 'menu-items' }, own.map(button)),
    h(SiteLinks, { class: 'menu-items', label: t('app.pages'), all: true, onClick: onClose }),
    h(
      'div',
      { class: 'menu-items' },
      general.map(button),
      signedIn && h('a', { href: 'account', onClick: onClose }, t('app.account')),
      h('a', { href: 'about', onClick: onClose }, t('app.about')),
    ),
  );
}

/** @import { ComponentChildren } from 'preact' */
import { Fragment, h } from 'preact';
import { useLayoutEffect, useMemo, useState } from 'preact/hooks';
import { lazy } from '../core/load.js';
import { tabNote } from '../core/me.js';
import { useNotices } from '../core/notices.js';
import { prefer, preferences } from '../core/profile.js';
import { ENGINE_BYTES } from '../core/release.js';
import { useStore } from '../core/store.js';
import { t } from '../core/text.js';
import { facts } from '../core/words.js';
import { lazyDialog } from './dialog.js';
import { IconButton } from './icons.js';
import { Interruptions } from './interruptions.js';
import { AccountLink, Menu, SiteLinks } from './navigation.js';
import { Announcements, Toast } from './notices.js';

/** @typedef {import('./navigation.js').MenuItem} MenuItem */

/** The dialogs that every page's menu opens. */
export const DIALOGS = {
  newGame: lazyDialog(() => import('../home/new-game.js'), 'NewGameDialog'),
  help: lazyDialog(() => import('./help.js'), 'HelpDialog'),
  preferences: lazyDialog(() => import('./preferences.js'), 'PreferencesDialog'),
  offline: lazyDialog(() => import('../offline/dialog.js'), 'OfflineDialog'),
};

const ModeratorNotice = lazy(() => import('../moderation/notice.js'), 'ModeratorNotice');

/**
 * What every screen has: the tab's title, the top bar with its menu, and the main landmark.
 * @param {object} props
 * @param {string} [props.title]
 * @param {string} props.layout the main element's class
 * @param {number} [props.aspect] the board's width over its height, for a layout that fits itself to it
 * @param {MenuItem[]} [props.menu] items of this screen's own
 * @param {ComponentChildren} [props.banner] what goes in the middle of the bar
 * @param {ComponentChildren} [props.children]
 */
export function Page({ title, layout, aspect, menu = [], banner, children }) {
  const [open, setOpen] = useState(/** @type {keyof typeof DIALOGS | 'menu' | ''} */ (''));
  const note = useStore(tabNote);
  const [notice] = useNotices().notices;
  useLayoutEffect(() => {
    document.title = facts(note, title, 'Doublecross', !title && t('app.dotsAndBoxes'));
  }, [title, note]);

  const onClose = () => setOpen('');
  /** @type {MenuItem[]} */
  const general = [
    [t('app.newGame'), () => setOpen('newGame')],
    [t('app.howToPlay'), () => setOpen('help')],
    ...(ENGINE_BYTES ? [/** @type {MenuItem} */ ([t('app.playOffline'), () => setOpen('offline')])] : []),
    [t('app.settings'), () => setOpen('preferences')],
  ];
  const bar = useMemo(() => h(Bar, { banner, onMenu: () => setOpen('menu') }), [banner]);
  return h(
    Fragment,
    null,
    bar,
    h('main', { class: layout, style: { '--aspect': aspect }, tabIndex: -1 }, children),
    open === 'menu' ? h(Menu, { own: menu, general, onClose }) : open && h(DIALOGS[open], { onClose }),
    h(Interruptions, null),
    notice && h(ModeratorNotice, { notice }),
    h(Toast, null),
    h(Announcements, null),
  );
}

/** @param {{banner: ComponentChildren, onMenu: () => void}} props */
function Bar({ banner, onMenu }) {
  const { sound } = useStore(preferences);
  return h(
    'header',
    { class: 'bar' },
    h(
      'a',
      { class: 'brand', href: './' },
      h('img', { src: 'assets/icon.svg', alt: '' }),
      h('span', { class: 'wordmark' }, 'Doublecross'),
    ),
    h(SiteLinks, { class: 'site-links', label: t('app.site') }),
    h('div', { class: 'banner', role: 'status' }, banner),
    h(AccountLink, null),
    h(IconButton, {
      icon: sound ? 'sound' : 'muted',
      label: t(sound ? 'app.mute' : 'app.unmute'),
      onClick: () => prefer({ sound: !sound }),
    }),
    h(IconButton, { icon: 'menu', label: t('app.menu'), onClick: onMenu }),
  );
}

/**
 * A screen that has one thing to say.
 * @param {{title: string, text?: string, children?: ComponentChildren}} props
 */
export function Notice({ title, text, children }) {
  return h(Page, { title, layout: 'notice' }, h('h1', null, title), text && h('p', null, text), children);
}

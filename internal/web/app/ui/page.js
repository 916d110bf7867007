/** @import { ComponentChildren } from 'preact' */
import { Fragment, h } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import { prefer, preferences } from '../core/profile.js';
import { useStore } from '../core/store.js';
import { NewGameDialog } from '../home/new-game.js';
import { AboutDialog } from './about.js';
import { Dialog } from './dialog.js';
import { HelpDialog } from './help.js';
import { IconButton } from './icons.js';
import { Announcements, Toast } from './notices.js';
import { PreferencesDialog } from './preferences.js';

/** @typedef {[label: string, action: () => void]} MenuItem */

const DIALOGS = {
  'New game': NewGameDialog,
  'How to play': HelpDialog,
  Settings: PreferencesDialog,
  About: AboutDialog,
};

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
  const { sound } = useStore(preferences);
  const [open, setOpen] = useState('');
  useLayoutEffect(() => {
    document.title = title ? `${title} · Doublecross` : 'Doublecross · Dots and Boxes';
  }, [title]);

  const onClose = () => setOpen('');
  const [newGame, ...general] = Object.keys(DIALOGS).map(
    (name) => /** @type {MenuItem} */ ([name, () => setOpen(name)]),
  );
  const Opened = DIALOGS[/** @type {keyof typeof DIALOGS} */ (open)];
  return h(
    Fragment,
    null,
    h(
      'header',
      { class: 'bar' },
      h('a', { class: 'brand', href: './' }, h('img', { src: 'assets/icon.svg', alt: '' }), 'Doublecross'),
      h('div', { class: 'banner', role: 'status' }, banner),
      h(IconButton, {
        icon: sound ? 'sound' : 'muted',
        label: sound ? 'Mute' : 'Unmute',
        onClick: () => prefer({ sound: !sound }),
      }),
      h(IconButton, { icon: 'menu', label: 'Menu', onClick: () => setOpen('Menu') }),
    ),
    h('main', { class: layout, style: { '--aspect': aspect }, tabIndex: -1 }, children),
    open === 'Menu' && h(Menu, { items: [newGame, ...menu, ...general], onClose }),
    Opened && h(Opened, { onClose }),
    h(Toast, null),
    h(Announcements, null),
  );
}

/** @param {{items: MenuItem[], onClose: () => void}} props */
function Menu({ items, onClose }) {
  const buttons = items.map(([label, action]) => {
    const onClick = () => {
      onClose();
      action();
    };
    return h('button', { key: label, type: 'button', onClick }, label);
  });
  return h(Dialog, { title: 'Menu', kind: 'menu', onClose }, h('div', { class: 'menu-items' }, buttons));
}

/**
 * A screen that has one thing to say.
 * @param {{title: string, text?: string, children?: ComponentChildren}} props
 */
export function Notice({ title, text, children }) {
  return h(Page, { title, layout: 'notice' }, h('h1', null, title), text && h('p', null, text), children);
}

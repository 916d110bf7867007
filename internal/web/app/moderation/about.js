import { h } from 'preact';
import { useInfo } from '../core/api.js';
import { assets } from '../core/release.js';
import { rich, t } from '../core/text.js';
import { Page } from '../ui/page.js';
import 'texts:about';
import './moderation.css';

/** The rules of conduct, what is stored, and whom to write to. */
export function AboutPage() {
  const { version = '', database, contact, keepGuestDays = 0 } = useInfo();
  const licence = (/** @type {string} */ name) =>
    h('a', { href: `${assets}lib/${name.toLowerCase()}/LICENSE.txt`, target: '_blank' }, name);
  const section = (/** @type {string} */ title, /** @type {(string | false | undefined)[]} */ ...items) =>
    h(
      'section',
      { class: 'card' },
      h('h2', null, title),
      h(
        'ul',
        { class: 'points' },
        items.map((item) => item && h('li', null, item)),
      ),
    );
  return h(
    Page,
    { title: t('app.about'), layout: 'moderation stack' },
    h('h1', null, t('app.about')),
    h('p', null, t('about.what')),
    section(t('about.conduct'), t('about.beKind'), t('about.playFair'), database && t('about.moderators')),
    section(
      t('about.stored'),
      t('about.token'),
      t('about.rooms'),
      database && t('about.games', { days: keepGuestDays }),
      database && t('about.accounts'),
      database && t('about.reports'),
      database && t('about.addresses'),
    ),
    h(
      'section',
      { class: 'card' },
      h('h2', null, t('about.contact')),
      version && h('p', { dir: 'auto', class: 'wraps' }, contact || t('about.noContact')),
    ),
    h('p', { class: 'muted' }, rich('about.licence', { preact: licence('Preact'), fraunces: licence('Fraunces') })),
    h('p', { class: 'muted' }, t('about.version', { version })),
  );
}

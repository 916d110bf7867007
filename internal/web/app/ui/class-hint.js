import { h } from 'preact';
import { useInfo } from '../core/api.js';
import { account } from '../core/profile.js';
import { path } from '../core/router.js';
import { useStore } from '../core/store.js';
import { t } from '../core/text.js';

/** Follows "nothing here" for a guest: the server does not say whether a code is wrong or a class's. */
export function ClassHint() {
  const { database } = useInfo();
  if (useStore(account) || !database) return null;
  return [
    h('p', null, t('app.classHint')),
    h('a', { class: 'button', href: 'card' }, t('app.haveCard')),
    h('a', { class: 'button', href: `signin?next=${path.value}` }, t('app.signIn')),
  ];
}

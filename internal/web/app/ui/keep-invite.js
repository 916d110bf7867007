/** @import { ComponentChildren } from 'preact' */
import { h } from 'preact';
import { useInfo } from '../core/api.js';
import { account } from '../core/profile.js';
import { path } from '../core/router.js';
import { useStore } from '../core/store.js';
import { rich } from '../core/text.js';

/** Invites a guest who has something to lose to sign up. */
export function KeepInvite() {
  const [signedIn, { database }] = [useStore(account), useInfo()];
  if (signedIn || !database) return null;
  const href = path.value ? `signup?next=${path.value}` : 'signup';
  const link = (/** @type {ComponentChildren} */ words) => h('a', { href }, words);
  return h('p', { class: 'advice' }, rich('home.keepInvite', { link }));
}

/** @import { ComponentChildren } from 'preact' */
/** @import { Session } from '../core/wire.js' */
import { h } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { api, useInfo } from '../core/api.js';
import { mayLeaveGames } from '../core/leaving.js';
import { account, signIn } from '../core/profile.js';
import { useStore } from '../core/store.js';
import { rich, t } from '../core/text.js';
import { Button } from '../ui/controls.js';
import { Notice, Page } from '../ui/page.js';
import { BringAlongPage, guestsThings } from './bring-along.js';
import { AccountForm, Field, goOn, HandleField, nextPage, PasswordField, SharedField } from './forms.js';
import { RecoveryPage, unsavedCode } from './recovery.js';
import { SignOutButton } from './sign-out.js';
import 'texts:accounts,bring,passwords,signin';
import './account.css';

export function SignInPage() {
  const { database } = useInfo();
  const signedIn = useStore(account);
  // A QR code brings a device code after the #, which no server or proxy sees. The person still
  // confirms, so that a link alone cannot put them into a stranger's account.
  const [scanned] = useState(location.hash.slice(1));
  useEffect(() => history.replaceState(history.state, '', location.pathname + location.search), []);
  const [way, setWay] = useState(/** @type {'password' | 'code' | 'recovery'} */ (scanned ? 'code' : 'password'));
  const [begun, setBegun] = useState(/** @type {Session | null} */ (null));
  const [things, setThings] = useState(/** @type {string[]} */ ([]));
  const goAhead = (/** @type {Session} */ { handle }) => goOn(way === 'code' ? `players/${handle}` : undefined);
  const justNow = begun !== null && begun.token === signedIn?.token;
  if (justNow && begun.recovery) {
    return h(RecoveryPage, { title: t('signin.recovered'), handle: begun.handle, code: begun.recovery });
  }
  if (justNow && things.length > 0)
    return h(BringAlongPage, { handle: begun.handle, things, onDone: () => goAhead(begun) });
  if (signedIn && !justNow) return h(AlreadySignedIn, signedIn);
  if (database === false) return h(NoAccounts, null);

  const onSubmit = async (/** @type {Record<string, string>} */ fields) => {
    if (!(await mayLeaveGames())) return; // Its seat would stay the guest's.
    const { username, password, newPassword, code, recovery } = fields;
    const shared = 'shared' in fields;
    /** @type {Session} */
    const session = await api('api/sessions', {
      handle: username,
      password: password ?? newPassword,
      code,
      recovery,
      shared,
    });
    setBegun(session);
    signIn(session, { shared });
    if (session.recovery) return;
    const found = await guestsThings();
    if (found.length > 0) setThings(found);
    else goAhead(session);
  };
  const fields = {
    password: () => [h(HandleField, null), h(PasswordField, { label: t('signin.password') })],
    code: () => [
      h(Field, {
        label: t('signin.deviceCode'),
        name: 'code',
        defaultValue: scanned,
        autocomplete: 'one-time-code',
        autocapitalize: 'characters',
        hint: t('signin.deviceCodeHint'),
      }),
    ],
    recovery: () => [
      h(HandleField, null),
      h(Field, { label: t('signin.recoveryCode'), name: 'recovery', hint: t('signin.recoveryHint') }),
      h(PasswordField, { label: t('signin.newPassword'), isNew: true }),
    ],
  };
  const offer = (/** @type {typeof way} */ other, /** @type {string} */ text) =>
    other !== way && h(Button, { kind: 'quiet', onClick: () => setWay(other) }, text);
  const link = (/** @type {ComponentChildren} */ words) => h('a', { href: `signup${location.search}` }, words);
  const title = t(way === 'recovery' ? 'signin.recoverTitle' : 'signin.signInTitle');
  const action = t(way === 'recovery' ? 'signin.recover' : 'signin.signIn');
  return h(
    Page,
    { title, layout: 'account narrow' },
    h('h1', null, title),
    h(
      'div',
      { class: 'card' },
      h(AccountForm, { key: way, action, onSubmit }, fields[way](), h(SharedField, null)),
      h(
        'div',
        { class: 'actions ways-in' },
        offer('password', t('signin.usePassword')),
        offer('code', t('signin.useCode')),
        offer('recovery', t('signin.forgot')),
        h('a', { class: 'button quiet', href: 'card' }, t('app.haveCard')),
      ),
    ),
    h('p', { class: 'other-way' }, rich('signin.noAccount', { link })),
  );
}

/** @param {{handle: string}} props */
export function AlreadySignedIn({ handle }) {
  const code = unsavedCode();
  if (code) return h(RecoveryPage, { title: t('signin.signedInAs', { handle }), handle, code });
  return h(
    Notice,
    { title: t('signin.signedInAs', { handle }) },
    h(
      'div',
      { class: 'actions' },
      h('a', { class: 'button primary', href: nextPage() || `players/${handle}` }, t('signin.continue')),
      h(SignOutButton, { stay: true }),
    ),
  );
}

export function NoAccounts() {
  return h(Notice, { title: t('signin.noAccountsTitle'), text: t('signin.noAccountsText') });
}

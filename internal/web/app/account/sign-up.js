/** @import { ComponentChildren } from 'preact' */
/** @import { FreeHandle, Session } from '../core/wire.js' */
import { h } from 'preact';
import { useState } from 'preact/hooks';
import { api, useInfo } from '../core/api.js';
import { account, prefer, signIn } from '../core/profile.js';
import { useStore } from '../core/store.js';
import { rich, t } from '../core/text.js';
import { bringProgress } from '../learn/progress.js';
import { Button } from '../ui/controls.js';
import { Page } from '../ui/page.js';
import { useAnswer } from './fetching.js';
import { AccountForm, HandleField, PasswordField, SharedField } from './forms.js';
import { RecoveryPage } from './recovery.js';
import { AlreadySignedIn, NoAccounts } from './sign-in.js';
import 'texts:accounts,passwords,signin';
import './account.css';

export function SignUpPage() {
  const { database, generatedNames } = useInfo();
  const signedIn = useStore(account);
  const [made, setMade] = useState(/** @type {Session | null} */ (null));
  if (made?.recovery && made.token === signedIn?.token) {
    const { handle, recovery } = made;
    return h(RecoveryPage, { title: t('signin.welcome', { handle }), handle, code: recovery });
  }
  if (signedIn) return h(AlreadySignedIn, signedIn);
  if (database === false) return h(NoAccounts, null);

  const onSubmit = async (/** @type {Record<string, string>} */ { username, newPassword, ...fields }) => {
    const shared = 'shared' in fields;
    /** @type {Session} */
    const session = await api('api/players', { handle: username, password: newPassword, shared });
    setMade(session);
    signIn(session, { tookGuest: true, shared });
    bringProgress();
    prefer({ name: '' }); // The guest's name now belongs to the account's games, not to the next person here.
  };
  const link = (/** @type {ComponentChildren} */ words) => h('a', { href: `signin${location.search}` }, words);
  return h(
    Page,
    { title: t('signin.signUpTitle'), layout: 'account narrow' },
    h('h1', null, t('signin.signUpTitle')),
    h('p', { class: 'intro' }, t('signin.signUpWhy')),
    h(
      'div',
      { class: 'card' },
      h(
        AccountForm,
        { action: t('signin.signUp'), onSubmit },
        generatedNames ? h(MadeUpHandle, null) : h(HandleField, { hint: t('signin.handleHint') }),
        h(PasswordField, { label: t('signin.password'), isNew: true }),
        h(SharedField, null),
      ),
    ),
    h('p', { class: 'other-way' }, rich('signin.haveAccount', { link })),
  );
}

function MadeUpHandle() {
  /** @type {{data?: FreeHandle, reload: () => void}} */
  const { data, reload } = useAnswer('api/handle');
  const beside = h(Button, { kind: 'quiet', onClick: reload }, t('signin.anotherHandle'));
  return h(HandleField, { value: data?.handle ?? '', readOnly: true, hint: t('signin.madeUpHint'), beside });
}

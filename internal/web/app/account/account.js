/** @import { ComponentChildren } from 'preact' */
import { h } from 'preact';
import { useState } from 'preact/hooks';
import { ChallengeChoices } from '../challenge/choices.js';
import { api } from '../core/api.js';
import { account, renewSession, signOut } from '../core/profile.js';
import { navigate } from '../core/router.js';
import { useStore } from '../core/store.js';
import { t } from '../core/text.js';
import { Button } from '../ui/controls.js';
import { Dialog } from '../ui/dialog.js';
import { toast } from '../ui/notices.js';
import { Notice, Page } from '../ui/page.js';
import { Devices } from './devices.js';
import { download } from './fetching.js';
import { AccountForm, PasswordField } from './forms.js';
import { HolidayCard } from './holiday.js';
import { RecoveryCode, unsavedCode } from './recovery.js';
import { SignOutButton } from './sign-out.js';
import 'texts:accounts,passwords,signin,profile,holiday';
import './account.css';

/** @typedef {{handle: string, onClose: () => void}} DialogProps */

const DIALOGS = { password: PasswordDialog, recovery: RecoveryDialog, deletion: DeletionDialog };

export function AccountPage() {
  const signedIn = useStore(account);
  const title = t('signin.accountTitle');
  if (signedIn) return h(Settings, { key: signedIn.token, title, handle: signedIn.handle });
  const link = h('a', { class: 'button primary', href: 'signin?next=account' }, t('signin.signIn'));
  return h(Notice, { title, text: t('signin.notSignedIn') }, link);
}

/** @param {{title: string, handle: string}} props */
function Settings({ title, handle }) {
  const [open, setOpen] = useState(/** @type {keyof typeof DIALOGS | ''} */ (unsavedCode() ? 'recovery' : ''));
  const pupil = account.value?.class; // who has a card in place of a password, and whose teacher decides
  const onClose = () => setOpen('');
  const opener = (/** @type {typeof open} */ name, /** @type {string} */ text) =>
    h(Button, { onClick: () => setOpen(name) }, text);
  /** @type {(heading: string, text: string, ...buttons: ComponentChildren[]) => ComponentChildren} */
  const card = (heading, text, ...buttons) =>
    h(
      'section',
      { class: 'card' },
      h('h2', null, heading),
      h('p', { class: 'muted' }, text),
      h('div', { class: 'actions' }, buttons),
    );
  return h(
    Page,
    { title, layout: 'account medium' },
    h(
      'div',
      { class: 'account-title' },
      h('div', null, h('h1', null, title), h('a', { href: `players/${handle}` }, handle)),
      h(SignOutButton, null),
    ),
    !pupil && h(Devices, null),
    h(HolidayCard, null),
    h(ChallengeChoices, null),
    !pupil &&
      card(
        t('signin.password'),
        t('signin.passwordText'),
        opener('password', t('signin.changePassword')),
        opener('recovery', t('signin.newRecoveryCode')),
      ),
    card(
      t('signin.data'),
      t('signin.dataText'),
      h(Button, { onClick: () => download('api/me/export', `${handle}.zip`) }, t('signin.export')),
      !pupil && opener('deletion', t('signin.delete')),
    ),
    open && h(DIALOGS[open], { handle, onClose }),
  );
}

/**
 * Asks for the password. The hidden handle tells a password manager whose it is.
 * @param {{handle: string}} props
 */
function CurrentPassword({ handle }) {
  return [
    h('input', { type: 'text', name: 'username', autocomplete: 'username', value: handle, hidden: true }),
    h(PasswordField, { label: t('signin.currentPassword') }),
  ];
}

/** @param {DialogProps} props */
function PasswordDialog({ handle, onClose }) {
  const onSubmit = async (/** @type {Record<string, string>} */ { password, newPassword }) => {
    await renewSession(() => api('api/me/password', { password, newPassword }, 'PUT'));
    onClose();
    toast(t('signin.passwordChanged'));
  };
  return h(
    Dialog,
    { title: t('signin.changePassword'), onClose },
    h(
      AccountForm,
      { action: t('signin.savePassword'), onSubmit },
      h(CurrentPassword, { handle }),
      h(PasswordField, { label: t('signin.newPassword'), isNew: true }),
    ),
  );
}

/** @param {DialogProps} props */
function RecoveryDialog({ handle, onClose }) {
  const [made, setMade] = useState({ recovery: unsavedCode() });
  const onSubmit = async (/** @type {Record<string, string>} */ { password }) =>
    setMade(await api('api/me/recovery', { password }));
  return h(
    Dialog,
    { title: t('signin.newRecoveryCode'), onClose },
    made.recovery
      ? h(RecoveryCode, { handle, code: made.recovery, onDone: onClose })
      : h(
          AccountForm,
          { action: t('signin.replaceCode'), onSubmit },
          h('p', null, t('signin.replaceCodeText')),
          h(CurrentPassword, { handle }),
        ),
  );
}

/** @param {DialogProps} props */
function DeletionDialog({ handle, onClose }) {
  const onSubmit = async (/** @type {Record<string, string>} */ { password }) => {
    await api('api/me', { password }, 'DELETE');
    signOut();
    navigate('./', { replace: true });
    toast(t('signin.deleted'));
  };
  return h(
    Dialog,
    { title: t('signin.deleteTitle', { handle }), onClose },
    h(
      AccountForm,
      { action: t('signin.deleteForGood'), kind: 'danger', onSubmit },
      h('p', null, t('signin.deleteText')),
      h('p', null, t('passwords.deleteClasses')),
      h(CurrentPassword, { handle }),
    ),
  );
}

// Forms that password managers can fill. Their fields are read on submitting, since a manager may
// fill one without an input event.
/** @import { ComponentChildren } from 'preact' */
import { h } from 'preact';
import { useId, useState } from 'preact/hooks';
import { findRoute, navigate } from '../core/router.js';
import { t } from '../core/text.js';
import { errorText } from '../ui/notices.js';

/**
 * A form with one button, which shows a refusal above that button.
 * @param {object} props
 * @param {string} props.action the button's text
 * @param {string} [props.kind] the button's style
 * @param {(fields: Record<string, string>) => Promise<unknown>} props.onSubmit
 * @param {ComponentChildren} [props.children]
 */
export function AccountForm({ action, kind = 'primary', onSubmit, children }) {
  const [{ busy, problem }, setState] = useState({ busy: false, problem: '' });
  const submit = async (/** @type {Event} */ event) => {
    event.preventDefault();
    if (busy) return;
    const fields = Object.fromEntries(new FormData(/** @type {HTMLFormElement} */ (event.currentTarget)));
    setState({ busy: true, problem: '' });
    const outcome = onSubmit(/** @type {Record<string, string>} */ (fields));
    setState({ busy: false, problem: await outcome.then(() => '', errorText) });
  };
  return h(
    'form',
    { class: 'stack account-form', method: 'post', onSubmit: submit },
    children,
    !isSecureContext && h('p', { class: 'advice' }, t('passwords.plainHttp')),
    h('p', { class: 'problem', role: 'alert' }, problem),
    h('button', { type: 'submit', class: `button ${kind}`, 'aria-busy': busy }, action),
  );
}

/** @param {{label: string, hint?: string, name: string, beside?: ComponentChildren} & Record<string, unknown>} props */
export function Field({ label, hint, beside, ...input }) {
  const id = useId();
  const exact = { autocomplete: 'off', autocapitalize: 'none', autocorrect: 'off', spellcheck: false };
  return h(
    'div',
    { class: 'account-field' },
    h('label', { for: id }, h('span', null, label)),
    h(
      'div',
      { class: 'inline-form' },
      h('input', { id, type: 'text', required: true, 'aria-describedby': hint && `${id}-hint`, ...exact, ...input }),
      beside,
    ),
    hint && h('small', { id: `${id}-hint` }, hint),
  );
}

/** @param {Record<string, unknown>} props */
export function HandleField(props) {
  return h(Field, { label: t('signin.handle'), name: 'username', autocomplete: 'username', ...props });
}

/** @param {{label: string, isNew?: boolean}} props */
export function PasswordField({ label, isNew }) {
  const [shown, setShown] = useState(false);
  const toggle = { type: 'button', class: 'button quiet', onClick: () => setShown(!shown) };
  return h(Field, {
    label,
    type: shown ? 'text' : 'password',
    beside: h('button', toggle, t(shown ? 'signin.hide' : 'signin.show')),
    ...(isNew
      ? { name: 'newPassword', autocomplete: 'new-password', minLength: 8, hint: t('signin.passwordHint') }
      : { name: 'password', autocomplete: 'current-password' }),
  });
}

/** Lets someone on a school's or a library's computer have a sign-in that ends with the browser. */
export function SharedField() {
  return h(
    'label',
    { class: 'switch' },
    h('span', null, t('passwords.shared')),
    h('input', { type: 'checkbox', name: 'shared' }),
  );
}

/** Returns the page that sent the person here, if it is one of this site's. */
export function nextPage() {
  const next = new URLSearchParams(location.search).get('next');
  return next !== null && /^[\w-][\w/-]*$/.test(next) && !next.startsWith('sign') && findRoute(next) ? next : '';
}

/**
 * Leaves no entry for the Back button, which would return to a form that is done.
 * @param {string} [otherwise]
 */
export const goOn = (otherwise = './') => navigate(nextPage() || otherwise, { replace: true });

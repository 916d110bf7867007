// Where a pupil signs in, by scanning their card or typing its code.
/** @import { Session } from '../core/wire.js' */
import { h } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { AccountForm, Field } from '../account/forms.js';
import { api } from '../core/api.js';
import { mayLeaveGames } from '../core/leaving.js';
import { account, signIn } from '../core/profile.js';
import { navigate } from '../core/router.js';
import { plainDigits, t } from '../core/text.js';
import { Switch } from '../ui/controls.js';
import { errorText } from '../ui/notices.js';
import { Page } from '../ui/page.js';
import './parts.js';

/**
 * Signs a pupil in, in place of whoever was here. A wrong code changes nothing.
 * @param {string} card
 * @param {boolean} shared the sign-in ends with the browser, or after a school day
 */
async function enterByCard(card, shared) {
  if (!(await mayLeaveGames())) return;
  /** @type {Session} */
  const session = await api('api/sessions', { card: plainDigits(card), shared });
  const last = account.value;
  signIn(session, { shared });
  // Only now, or a tab that heard of the end first would sign the newcomer out. It outlasts the reload.
  if (last) api('api/sessions/current', undefined, 'DELETE', { token: last.token, keepalive: true }).catch(() => {});
  if (last?.player === session.player) navigate('./', { replace: true }); // Anyone else gets a fresh page.
}

export function CardPage() {
  const [{ scanned, problem }, setState] = useState({ scanned: '', problem: '' });
  const [own, setOwn] = useState(false);
  const [ended] = useState(location.search === '?ended');
  // A link alone must not put a teacher, or anyone else with a password, into a pupil's account.
  const asks = account.value && !account.value.class;
  useEffect(() => {
    const look = () => {
      const scanned = location.hash.slice(1);
      history.replaceState(history.state, '', location.pathname);
      if (asks || !scanned) setState({ scanned, problem: '' });
      else enterByCard(scanned, true).catch((error) => setState({ scanned: '', problem: errorText(error) }));
    };
    look();
    addEventListener('hashchange', look);
    return () => removeEventListener('hashchange', look);
  }, []);
  const field = { name: 'card', defaultValue: scanned, autocapitalize: 'characters', dir: 'ltr', autofocus: true };
  return h(
    Page,
    { title: t('app.haveCard'), layout: 'account narrow' },
    h('h1', null, t('app.haveCard')),
    (problem || ended) && h('p', { class: 'advice', role: 'alert' }, problem || t('group.signedOut')),
    h(
      'div',
      { class: 'card' },
      h(
        AccountForm,
        { key: scanned, action: t('app.signIn'), onSubmit: ({ card }) => enterByCard(card, !own) },
        h(Field, { label: t('group.cardCode'), ...field }),
        h(Switch, { label: t('group.ownDevice'), checked: own, onToggle: setOwn }),
        account.value && h('small', null, t('group.signsOut', { handle: account.value.handle })),
      ),
    ),
  );
}

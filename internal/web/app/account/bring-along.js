// After signing in, the offer to give the account what this browser's guest has.
/** @import { MyGames, TournamentList } from '../core/wire.js' */
import { h } from 'preact';
import { api, request } from '../core/api.js';
import { account, signIn } from '../core/profile.js';
import { recall } from '../core/storage.js';
import { t } from '../core/text.js';
import { bringProgress, guestHasProgress } from '../learn/progress.js';
import { Button } from '../ui/controls.js';
import { Page } from '../ui/page.js';
import { AccountForm } from './forms.js';

const PATIENCE_MS = 3000;

/**
 * Lists what the guest would lose sight of. What cannot be asked for is left out: it is still there after signing out.
 * @returns {Promise<string[]>}
 */
export async function guestsThings() {
  const headers = { Authorization: `Bearer ${recall('token')}` };
  const ask = (/** @type {string} */ route) =>
    request(route, { headers, cache: 'no-cache', signal: AbortSignal.timeout(PATIENCE_MS) }).then(
      (answer) => answer.json(),
      () => ({}),
    );
  /** @type {[Partial<MyGames>, Partial<TournamentList>]} */
  const [{ games = [] }, { mine = [] }] = await Promise.all([ask('api/me/games'), ask('api/tournaments')]);
  const on = games.filter(({ status }) => status !== 'finished').length;
  return [
    on > 0 && t('bring.gamesOn', { count: on }),
    games.length > on && t('bring.gamesOver', { count: games.length - on }),
    mine.length > 0 && t('bring.tournaments', { count: mine.length }),
    guestHasProgress() && t('bring.progress'),
  ].filter((line) => line !== false);
}

/** @param {{handle: string, things: string[], onDone: () => void}} props */
export function BringAlongPage({ handle, things, onDone }) {
  const onSubmit = async () => {
    await api('api/me/guest', { token: recall('token') });
    bringProgress();
    if (account.value) signIn(account.value, { tookGuest: true, shared: account.value.shared });
    onDone();
  };
  const lines = things.map((thing) => h('li', null, thing));
  return h(
    Page,
    { title: t('bring.title'), layout: 'account narrow' },
    h('h1', null, t('bring.title')),
    h(
      'div',
      { class: 'card' },
      h(
        AccountForm,
        { action: t('bring.yes', { handle }), onSubmit },
        h('p', null, t('bring.text')),
        h('ul', { class: 'things' }, lines),
      ),
      h('div', { class: 'actions ways-in' }, h(Button, { kind: 'quiet', onClick: onDone }, t('bring.no'))),
    ),
  );
}

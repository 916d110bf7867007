import { h } from 'preact';
import { Refusal, request } from '../core/api.js';
import { mayLeaveGames } from '../core/leaving.js';
import { signOut } from '../core/profile.js';
import { navigate } from '../core/router.js';
import { t } from '../core/text.js';
import { Button } from '../ui/controls.js';
import { toast } from '../ui/notices.js';

/**
 * Signs this browser out at once, even if the server cannot be told: the person may be about to walk away.
 * @param {{stay?: boolean}} props without stay, it also goes to the home page
 */
export function SignOutButton({ stay }) {
  const onClick = async () => {
    if (!(await mayLeaveGames())) return;
    const ended = request('api/sessions/current', { method: 'DELETE', keepalive: true }).then(
      () => true,
      (error) => error instanceof Refusal && error.code === 'signed_out',
    );
    signOut();
    if (!stay) navigate('./');
    toast(t((await ended) ? 'signin.signedOut' : 'signin.signedOutHere'));
  };
  return h(Button, { onClick }, t('signin.signOut'));
}

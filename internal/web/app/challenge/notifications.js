/** @import { Summary } from '../core/wire.js' */
import { dueGames } from '../core/me.js';
import { preferences } from '../core/profile.js';
import { navigate, path } from '../core/router.js';
import { t } from '../core/text.js';
import { deadlineText, facts, seatNames } from '../core/words.js';

/**
 * Shows a notification for each slow game whose turn has come, if the player asked for that and is not looking at it.
 * @param {Summary[]} before
 * @param {Summary[]} after
 */
export function notifyOfTurns(before, after) {
  if (!preferences.value.notify || window.Notification?.permission !== 'granted') return;
  const told = dueGames(before);
  for (const { code, seats, deadline } of dueGames(after)) {
    const page = `r/${code}`;
    if (told.some((game) => game.code === code) || (path.value === page && document.hasFocus())) continue;
    const body = facts(t('room.heading', { names: seatNames(seats) }), deadline && deadlineText(deadline));
    try {
      // The tag makes one notification of those from several tabs.
      const notification = new Notification(t('app.yourTurn'), { body, tag: code, icon: 'assets/icon.svg' });
      notification.onclick = () => {
        notification.close();
        focus();
        navigate(page);
      };
    } catch {
      return; // Chrome for Android grants the permission, but lets only a service worker use it.
    }
  }
}

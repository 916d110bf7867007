/** @import { Need } from '../core/wire.js' */
import { h } from 'preact';
import { useEffect } from 'preact/hooks';
import { sound } from '../core/sound.js';
import { t } from '../core/text.js';
import { deadlineText, timeLeftText } from '../core/words.js';
import { useCountdown } from '../room/timers.js';
import { IconButton } from '../ui/icons.js';

/** With this little time left, a sound says so. */
const URGENT_MS = 15_000;

/** @param {Need} need */
export const pageOf = ({ room, tournament }) => (room ? `r/${room}` : `t/${tournament}`);

/** @param {Need} need */
export function headlineOf({ kind, names }) {
  if (kind === 'pairing') return t('needs.pairing', { names });
  if (kind === 'game') return t('needs.game', { names });
  if (kind === 'table') return t('needs.table', { names });
  if (kind === 'turn') return t('needs.turn', { names });
  if (kind === 'rematch') return t('needs.rematch', { names });
  return kind === 'challenge'
    ? t('challenge.from', { name: names[0] || t('challenge.aGuest') })
    : t('needs.tournament', { names });
}

/**
 * One place where the player is needed, and one tap away.
 * @param {{need: Need, skew: number, onHide: () => void}} props skew is how far the server's clock is ahead, in ms
 */
export function NeedCard({ need, skew, onHide }) {
  const { kind, deadline, paused, yourTurn, room } = need;
  const detail =
    (paused && t('room.paused')) ||
    (deadline && (kind === 'turn' ? deadlineText(deadline) : h(TimeLeft, { need, skew }))) ||
    (yourTurn && t('app.yourTurn'));
  return h(
    'li',
    { class: 'challenge need card', 'data-kind': kind },
    h(
      'div',
      { class: 'card-title' },
      h('p', null, headlineOf(need)),
      h(IconButton, { icon: 'close', label: t('challenge.hide'), onClick: onHide }),
    ),
    detail && h('p', { class: 'muted' }, detail),
    h(
      'div',
      { class: 'actions' },
      h('a', { class: 'button primary', href: pageOf(need) }, room ? t('challenge.goToGame') : t('needs.toTournament')),
    ),
  );
}

/** @param {{need: Need, skew: number}} props */
function TimeLeft({ need: { deadline = '', otherwise }, skew }) {
  const left = useCountdown(Date.parse(deadline) - Date.now() - skew, performance.now(), true);
  const [time, urgent] = [timeLeftText(left), left < URGENT_MS];
  useEffect(() => void (urgent && sound('hurry')), [urgent]);
  const texts = {
    forfeit: t('needs.orForfeit', { time }),
    standIn: t('needs.orStandIn', { time }),
    abort: t('needs.orAbort', { time }),
  };
  return h('strong', { role: 'timer' }, texts[otherwise ?? 'forfeit']);
}

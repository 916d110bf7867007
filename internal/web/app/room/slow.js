/** @import { View } from './view.js' */
import { h } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import { dueGames, ownGames } from '../core/me.js';
import { prefer, preferences } from '../core/profile.js';
import { navigate } from '../core/router.js';
import { useStore } from '../core/store.js';
import { locale, t } from '../core/text.js';
import { deadlineText } from '../core/words.js';
import { Switch } from '../ui/controls.js';
import { KeepInvite } from '../ui/keep-invite.js';
import { NotifySwitch } from '../ui/notify-switch.js';
import 'texts:slow,notify';

/** How long a move stays in sight before the next game replaces it. */
const NEXT_GAME_MS = 1200;
const REFRESH_MS = 30_000;

/**
 * A slow game's deadline, and the way to the player's next one.
 * @param {{view: View}} props
 */
export function SlowGame({ view }) {
  const { room, mine, active, names } = view;
  const { nextGame } = useStore(preferences);
  const due = dueGames(useStore(ownGames)).filter((game) => game.code !== room.code);
  useLeadToNext(view, nextGame ? due[0]?.code : undefined);
  const [, refresh] = useState(0);
  useEffect(() => {
    const timer = setInterval(() => refresh(Date.now()), REFRESH_MS);
    return () => clearInterval(timer);
  }, []);

  const left = room.status === 'playing' && room.deadline && deadlineText(room.deadline);
  const own = active.includes(room.turn);
  const holidayLine = (/** @type {{holidayUntil?: string}} */ { holidayUntil }, /** @type {number} */ seat) => {
    if (!holidayUntil || Date.parse(holidayUntil) < Date.now()) return null;
    const time = new Date(holidayUntil).toLocaleString(locale, { dateStyle: 'medium', timeStyle: 'short' });
    return h('p', { class: 'muted' }, t('slow.holiday', { name: names[seat], time }));
  };
  return h(
    'div',
    { class: 'slow' },
    left &&
      h(
        'p',
        { class: 'deadline' },
        own ? t('slow.yours', { left }) : t('slow.theirs', { name: names[room.turn], left }),
      ),
    room.seats.map(holidayLine),
    mine.length > 0 &&
      due.length > 0 &&
      h(
        'a',
        { class: own ? 'button' : 'button primary', href: `r/${due[0].code}` },
        t('slow.next', { count: due.length }),
      ),
    active.length > 0 && [
      h(Switch, { label: t('slow.moveOn'), checked: nextGame, onToggle: (on) => prefer({ nextGame: on }) }),
      h(NotifySwitch, { kind: 'turn' }),
      h(KeepInvite, null),
    ],
  );
}

/**
 * Goes to another game shortly after a move made on this page has passed the turn.
 * @param {View} view
 * @param {string | undefined} next that game's code
 */
function useLeadToNext({ room, active, queue }, next) {
  const moved = useRef(false);
  moved.current ||= queue.length > 0;
  const passed = room.status === 'playing' && queue.length === 0 && !active.includes(room.turn);
  useEffect(() => {
    const timer = passed && moved.current && next ? setTimeout(() => navigate(`r/${next}`), NEXT_GAME_MS) : 0;
    if (passed) moved.current = false;
    return () => clearTimeout(timer);
  }, [passed, Boolean(next)]);
}

// What a player must know of a running game beyond whose turn it is.
/** @import { ComponentChildren } from 'preact' */
/** @import { Play } from '../board/position.js' */
/** @import { View } from './view.js' */
import { h } from 'preact';
import { useEffect } from 'preact/hooks';
import { sound } from '../core/sound.js';
import { t } from '../core/text.js';
import { timeLeftText } from '../core/words.js';
import { Button } from '../ui/controls.js';
import { announce } from '../ui/notices.js';
import { TakebackRequest } from './assistance.js';
import { useCountdown } from './timers.js';

/** With this little time left to move, the warning becomes urgent. */
const URGENT_MS = 15_000;

/**
 * @param {string} text
 * @param {ComponentChildren} [action]
 */
const alert = (text, action) => h('div', { class: 'advice' }, h('p', null, text), action);

/**
 * @param {object} props
 * @param {View} props.view
 * @param {Play[]} props.plays
 * @param {boolean} props.slow the server has not been heard from as soon as it should
 * @param {boolean} props.unsent a move is waiting for it
 */
export function Alerts({ view, plays, slow, unsent }) {
  const { room, session, active, link } = view;
  if (room.status !== 'playing') return h(SeatLost, { view });
  const idle = active.find((seat) => room.seats[seat].idle);
  const chosen = plays.findLastIndex(
    ({ seat }, ply) => active.length === 0 || (active.includes(seat) && !room.standInPlies.includes(ply)),
  );
  const count = plays.slice(chosen + 1).filter(({ seat }) => active.includes(seat)).length;
  const stopped = room.paused || link === 'outage';
  return h(
    'div',
    { class: 'alerts' },
    h(
      'div',
      { role: 'status' },
      h(SeatLost, { view }),
      view.resigning && slow && h(Resigning, { view }),
      link === 'outage' && alert(t('app.outage')),
      room.paused && alert(t('room.paused')),
      unsent && !stopped && alert(t(room.clocks ? 'room.unsentTimed' : 'room.unsent')),
      h(TakebackRequest, { view }),
      idle !== undefined
        ? alert(
            t('room.idleStandIn'),
            h(
              Button,
              { kind: 'primary', onClick: () => session.ask({ type: 'sit', seat: idle }) },
              t('room.takeBackSeat'),
            ),
          )
        : count > 0 && alert(t('room.playedForYou', { count })),
    ),
    room.idleAction && room.turn >= 0 && !stopped && h(IdleWarning, { key: room.moves.length, view }),
  );
}

/** @param {Element | null} element */
const reveal = (element) => element?.scrollIntoView({ block: 'nearest' });

/**
 * A resignation that can still be withdrawn. On a short screen it would begin below the fold.
 * @param {{view: View}} props
 */
function Resigning({ view: { session } }) {
  return h(
    'div',
    { class: 'advice', ref: reveal },
    h('p', null, t('room.resigning')),
    h(Button, { onClick: () => session.withdrawResignation() }, t('room.keepPlaying')),
  );
}

/** @param {{view: View}} props */
export const SeatLost = ({ view }) => (view.unseated && view.mine.length === 0 ? alert(t('room.seatLost')) : null);

/** @param {{view: View}} props */
function IdleWarning({ view: { room, names, active, heardAt } }) {
  const left = useCountdown(room.idleIn ?? 0, heardAt, true);
  const [time, name, own] = [timeLeftText(left), names[room.turn], active.includes(room.turn)];
  const texts = {
    abort: own ? t('room.moveOrAbort', { time }) : t('room.movesOrAbort', { name, time }),
    standIn: own ? t('room.moveOrStandIn', { time }) : t('room.movesOrStandIn', { name, time }),
    forfeit: own ? t('room.moveOrForfeit', { time }) : t('room.movesOrForfeit', { name, time }),
  };
  const text = texts[room.idleAction ?? 'abort'];
  const urgent = own && left < URGENT_MS;
  useEffect(() => {
    if (own) announce(text);
    if (urgent) sound('hurry');
  }, [urgent]);
  return h('p', { class: urgent ? 'advice idle urgent' : 'advice idle', role: 'timer' }, text);
}

/** @import { View } from './view.js' */
import { h } from 'preact';
import { useEffect, useMemo } from 'preact/hooks';
import { rankOf } from '../core/ladder.js';
import { sound } from '../core/sound.js';
import { t } from '../core/text.js';
import { changeText, facts, ratingText } from '../core/words.js';
import { Badge } from '../ui/controls.js';
import { announce } from '../ui/notices.js';
import { PlayerName } from '../ui/player-name.js';
import { useCountdown } from './timers.js';

const LOW_TIME_MS = 20_000;

/**
 * Returns what there is to know about whoever is in a seat. The most pressing comes first, since a
 * narrow screen cuts the line short.
 * @param {View} view
 * @param {number} index
 */
function seatNotes({ room, player, mine }, index) {
  const seat = room.seats[index];
  const { standInMoves = 0, wins = 0, ratingChange } = seat;
  const absent = seat.player && !seat.connected && !room.days;
  // When all the people are on this device, nobody needs telling whose seat is whose.
  const together = mine.length > 1 && room.seats.every((other) => !other.player || other.player === player);
  // Of the seats on a shared device, only the first is its owner's.
  const hosting =
    room.host && !room.offline && !together && index === room.seats.findIndex((other) => other.player === room.host);
  return facts(
    [ratingText(seat), ratingChange !== undefined && changeText(ratingChange)].filter(Boolean).join(' '),
    (seat.removed && t('room.seatRemoved')) ||
      (seat.left && t('room.seatLeft')) ||
      (seat.standIn && room.status === 'playing' && t('room.seatStandIn')) ||
      (absent && t(seat.away ? 'room.seatAway' : 'room.seatOffline')),
    seat.rematch && t('room.seatRematch'),
    seat.resigned && t(seat.timedOut ? 'room.seatTimedOut' : 'room.seatResigned'),
    seat.player === player && !together && t(mine.length > 1 ? 'room.seatHere' : 'room.seatYou'),
    seat.player && !seat.handle && room.seats.some((other) => other.handle) && t('room.seatGuest'),
    seat.bot && (/^\d/.test(seat.bot) ? t('room.seatBot') : t('app.levelBot', { number: rankOf(seat.bot) })),
    seat.program && t('room.seatProgram'),
    standInMoves > 0 && t('room.seatStandInMoves', { count: standInMoves }),
    wins > 0 && t('room.seatWins', { count: wins }),
    hosting && t(room.owner && room.owner !== room.host ? 'room.seatActingHost' : 'room.seatHost'),
  );
}

/**
 * A seat's name, above its notes.
 * @param {{view: View, index: number}} props
 */
export function Occupant({ view, index }) {
  const seat = view.room.seats[index];
  const notes = seatNotes(view, index);
  return h(
    'span',
    { class: 'who' },
    h(PlayerName, { name: view.names[index], handle: seat.handle }),
    h('small', { title: notes }, notes),
  );
}

/** @param {{ms: number, heardAt: number, running: boolean, own: boolean}} props */
function Clock({ ms, heardAt, running, own }) {
  const left = useCountdown(ms, heardAt, running);
  const low = left < LOW_TIME_MS;
  useEffect(() => {
    if (!low || !own || !running) return;
    sound('hurry');
    announce(t('room.lowTime', { count: LOW_TIME_MS / 1000 }));
  }, [low]);
  const seconds = Math.ceil(left / 1000);
  const time = new Date(seconds * 1000).toISOString().slice(14, 19);
  const text = seconds >= 3600 ? `${Math.floor(seconds / 3600)}:${time}` : time.replace(/^0/, '');
  return h('span', { class: `clock${running ? ' running' : ''}${low ? ' low' : ''}`, role: 'timer' }, text);
}

/** @param {{view: View, scores: number[], turn: number}} props scores and turn are those of the position on show */
export function Players({ view, scores, turn }) {
  const { room, marks, heardAt, active, link } = view;
  const occupants = useMemo(
    () => marks.map((mark, seat) => [h(Badge, { seat, mark }), h(Occupant, { view, index: seat })]),
    [room.seats, view.player],
  );
  const rows = room.seats.map((seat, i) => {
    const timed = room.clocks && !seat.bot;
    // It runs on while the link is down, as the server's most likely does.
    const running = room.turn === i && !seat.standIn && !seat.resigned && !room.paused && link !== 'outage';
    return h(
      'li',
      { class: `player seat-${i}${room.winners.includes(i) ? ' winner' : ''}`, 'aria-current': turn === i },
      occupants[i],
      timed && h(Clock, { ms: room.clocks?.[i] ?? 0, heardAt, running, own: active.includes(i) }),
      h('span', { class: 'score' }, scores[i]),
    );
  });
  const boxes = room.cols * room.rows;
  const shares = scores.map((score, i) =>
    h('i', { class: `seat-${i}`, style: { width: `${(100 * score) / boxes}%` } }),
  );
  // With two seats the shares grow from both ends, and whoever passes the middle has won.
  return h(
    'section',
    { class: `players ${scores.length > 2 ? 'many' : 'pair'}`, 'aria-label': t('room.players') },
    h('ol', null, rows),
    h('div', { class: 'shares' }, shares),
  );
}

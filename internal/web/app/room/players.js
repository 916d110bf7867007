/** @import { Seat } from '../core/types.js' */
/** @import { Table } from './room.js' */
import { h } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { sound } from '../core/sound.js';
import { count } from '../core/words.js';
import { Badge } from '../ui/controls.js';
import { announce } from '../ui/notices.js';

const LOW_TIME_MS = 20_000;

/**
 * Returns what there is to know about whoever is in a seat.
 * @param {Table} table
 * @param {Seat} seat
 */
export function seatNotes({ room, player }, seat) {
  const absence = seat.player && !seat.connected && (seat.away ? 'away' : 'offline');
  // The most pressing come first, since a narrow screen cuts the line short.
  const notes = [
    seat.left ? 'left' : seat.standIn && room.status === 'playing' ? 'bot stands in' : absence,
    seat.rematch && 'wants a rematch',
    seat.resigned && 'resigned',
    seat.player === player && 'you',
    seat.bot && (seat.name?.toLowerCase().startsWith(seat.bot) ? 'bot' : `${seat.bot} bot`),
    seat.program && 'program',
    seat.wins && count(seat.wins, 'win'),
    seat.player && seat.player === room.host && 'host',
  ];
  return notes.filter(Boolean).join(' · ');
}

/**
 * Renders again several times a second while running, and returns the time left. It counts from a
 * deadline, because hidden tabs run timers rarely.
 * @param {number} ms what was left at heardAt
 * @param {number} heardAt
 * @param {boolean} running
 */
export function useCountdown(ms, heardAt, running) {
  const [, tick] = useState(0);
  useEffect(() => {
    const timer = running ? setInterval(() => tick(performance.now()), 200) : 0;
    return () => clearInterval(timer);
  }, [running]);
  return Math.max(running ? ms - (performance.now() - heardAt) : ms, 0);
}

/** @param {{ms: number, heardAt: number, running: boolean, own: boolean}} props */
function Clock({ ms, heardAt, running, own }) {
  const left = useCountdown(ms, heardAt, running);
  const low = left < LOW_TIME_MS;
  useEffect(() => {
    if (!low || !own || !running) return;
    sound('hurry');
    announce(`Less than ${LOW_TIME_MS / 1000} seconds left.`);
  }, [low]);
  const seconds = Math.ceil(left / 1000);
  const time = new Date(seconds * 1000).toISOString().slice(14, 19);
  const text = seconds >= 3600 ? `${Math.floor(seconds / 3600)}:${time}` : time.replace(/^0/, '');
  return h('span', { class: `clock${running ? ' running' : ''}${low ? ' low' : ''}`, role: 'timer' }, text);
}

/** @param {{table: Table, scores: number[]}} props */
export function Players({ table, scores }) {
  const { room, names, marks, heardAt, active } = table;
  const rows = room.seats.map((seat, i) => {
    const notes = seatNotes(table, seat);
    const onTurn = room.turn === i;
    const timed = room.clocks && !seat.bot;
    // It runs on while the link is down, as the server's most likely does.
    const running = onTurn && !seat.standIn && !seat.resigned;
    return h(
      'li',
      { class: `player seat-${i}${room.winners.includes(i) ? ' winner' : ''}`, 'aria-current': onTurn },
      h(Badge, { seat: i, mark: marks[i] }),
      h('span', { class: 'who' }, h('bdi', { class: 'name' }, names[i]), h('small', { title: notes }, notes)),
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
    { class: `players ${scores.length > 2 ? 'many' : 'pair'}`, 'aria-label': 'Players and scores' },
    h('ol', null, rows),
    h('div', { class: 'shares' }, shares),
  );
}

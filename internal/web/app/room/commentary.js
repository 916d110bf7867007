// What happens in a room, as words and sounds.
/** @import { Play } from '../board/position.js' */
/** @import { Table } from './room.js' */
import { useEffect, useRef } from 'preact/hooks';
import { edgeText } from '../board/geometry.js';
import { positionAt } from '../board/position.js';
import { sound } from '../core/sound.js';
import { count, isEmpty, resultText } from '../core/words.js';
import { announce } from '../ui/notices.js';

/** More moves than this at once, as after reconnecting, are counted instead of read out. */
const MOST_READ = 6;

/**
 * Says whose turn it is.
 * @param {Table} table
 * @param {number} turn
 * @param {Play} [last] the move before
 */
export function turnText({ room, names, active }, turn, last) {
  if (turn < 0) return 'All boxes are taken';
  const again = last?.seat === turn;
  if (active.length === 1 && active[0] === turn) return again ? 'Go again' : 'Your turn';
  if (room.seats[turn].away && !room.seats[turn].standIn) return `Waiting for ${names[turn]}`;
  return again ? `${names[turn]} goes again` : `${names[turn]}’s turn`;
}

/** @param {Table} table */
export function useCommentary(table) {
  const before = useRef(/** @type {Table | null} */ (null));
  useEffect(() => {
    const last = before.current;
    before.current = table;
    if (last) announceSeats(last, table);
    if (table.room.status !== 'waiting') announcePlay(last, table);
  }, [table.room]);
}

/**
 * @param {Table} last
 * @param {Table} table
 */
function announceSeats(last, { room, names }) {
  for (const [i, seat] of room.seats.entries()) {
    const was = last.room.seats[i] ?? {};
    if (isEmpty(was) && !isEmpty(seat)) announce(`${names[i]} took seat ${i + 1}.`);
    if (seat.resigned && !was.resigned && room.status === 'playing') announce(`${names[i]} resigned.`);
    if (seat.standIn && !was.standIn) announce(`A bot stands in for ${names[i]}.`);
    if (seat.rematch && !was.rematch) announce(`${names[i]} wants a rematch.`);
  }
}

/**
 * @param {Table | null} last
 * @param {Table} table
 */
function announcePlay(last, table) {
  const { room, names, active } = table;
  const continues = last?.room.game === room.game && last.room.status !== 'waiting';
  const ended = room.status === 'finished' && (!continues || last.room.status !== 'finished');
  if (continues && !ended && last.room.moves.length === room.moves.length) return;

  const { plays } = positionAt(room);
  const fresh = continues ? plays.slice(last.room.moves.length) : [];
  const scored = fresh.some((play) => play.boxes.length > 0);
  const lines =
    fresh.length > MOST_READ ? [`${fresh.length} moves were made`] : fresh.map((play) => playText(table, play));
  if (scored) lines.push(`Score: ${room.scores.map((score, seat) => `${names[seat]} ${score}`).join(', ')}`);
  if (last && !continues && !ended) lines.push(`Game ${room.game} has begun`);
  if (ended) lines.push(...Object.values(resultText(room)));
  else if (room.turn >= 0) lines.push(turnText(table, room.turn, plays.at(-1)));
  announce(`${lines.join('. ')}.`);

  if (!last) return;
  if (ended) sound('end');
  else if (!continues) sound('start');
  else if (active.includes(room.turn) && plays.at(-1)?.seat !== room.turn) sound('turn');
  else if (!document.hidden) sound(scored ? 'box' : 'edge');
}

/**
 * @param {Table} table
 * @param {Play} play
 */
function playText({ room, names }, { seat, edge, boxes }) {
  const taken = boxes.length > 0 ? ` and took ${count(boxes.length, 'box', 'boxes')}` : '';
  return `${names[seat]} drew ${edgeText(room, edge)}${taken}`;
}

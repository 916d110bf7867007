// What happens in a room, as words and sounds.
/** @import { Play } from '../board/position.js' */
/** @import { View } from './view.js' */
import { useEffect, useLayoutEffect, useRef } from 'preact/hooks';
import { edgeText } from '../board/geometry.js';
import { positionAt } from '../board/position.js';
import { sound } from '../core/sound.js';
import { t } from '../core/text.js';
import { isEmpty, resultText, scoreText, stopped } from '../core/words.js';
import { announce, toast } from '../ui/notices.js';

/** More moves than this at once, as after reconnecting, are counted instead of read out. */
const MOST_READ = 6;

/**
 * Says whose turn it is.
 * @param {View} view
 * @param {number} turn
 * @param {Play} [last] the move before
 */
export function turnText({ room, names, active }, turn, last) {
  if (turn < 0) return t('room.allTaken');
  if (room.paused) return t('room.pausedStatus');
  const [again, name] = [last?.seat === turn, names[turn]];
  if (room.seats[turn].standIn) return t('room.standInTurn', { name });
  if (active.length === 1 && active[0] === turn) return t(again ? 'room.goAgain' : 'app.yourTurn');
  if (room.seats[turn].away) return t('room.waitingFor', { name });
  return t(again ? 'room.goesAgain' : 'room.turn', { name });
}

/** @param {View} view */
export function useCommentary(view) {
  const before = useRef(/** @type {View | null} */ (null));
  const comment = () => {
    const last = before.current;
    before.current = view;
    if (last) announceSeats(last, view);
    if (last) announceTakeback(last, view);
    if (last) announceResuming(last, view);
    if (view.room.status !== 'waiting') announcePlay(last, view);
  };
  // A new room is announced a frame late, once the live region is there and no dialog hides it.
  useEffect(comment, [view.room.seats]);
  // A move keeps the seats, and is announced in the frame that shows it.
  useLayoutEffect(() => {
    if (before.current?.room.seats === view.room.seats) comment();
  }, [view.room]);
}

/**
 * @param {View} last
 * @param {View} view
 */
function announceSeats(last, { room, names, mine, owning }) {
  const offered = mine.some((seat) => last.room.seats[seat]?.rematch);
  const reopened = last.room.status === 'finished' && room.status === 'waiting' && mine.length > 0;
  if (owning && last.room.owner !== room.owner) toast(t('room.handedToYou'));
  for (const [i, seat] of room.seats.entries()) {
    const [was, name] = [last.room.seats[i] ?? {}, names[i]];
    if (isEmpty(was) && !isEmpty(seat)) announce(t('room.sat', { name, number: i + 1 }));
    const gone = reopened ? was.player && isEmpty(seat) : offered && seat.left && !was.left;
    if (gone) toast(t('room.notStaying', { name: last.names[i] }));
    if (seat.resigned && !was.resigned && room.status === 'playing')
      announce(stopped(t(seat.timedOut ? 'app.timedOut' : 'app.resigned', { name })));
    if (seat.standIn && !was.standIn) announce(t('room.standsIn', { name }));
    if (seat.rematch && !was.rematch) announce(t('room.wantsRematch', { name }));
  }
}

/**
 * @param {View} last
 * @param {View} view
 */
function announceTakeback({ room: before }, { room, active }) {
  if (room.game !== before.game || room.status !== 'playing') return;
  const asks = (/** @type {View['room']} */ { seats }) => seats.some((seat) => seat.takeback);
  const asked = active.some((seat) => before.seats[seat]?.takeback);
  if (room.epoch !== before.epoch) toast(t('room.takenBack'));
  else if (asked && !asks(room)) toast(t('room.noTakeback'));
  else if (asks(room) && !asks(before) && active.length > 0) sound('turn');
}

/**
 * Calls back a player who looked away during a pause, since the clock runs again.
 * @param {View} last
 * @param {View} view
 */
function announceResuming(last, view) {
  if (!last.room.paused || view.room.paused || view.active.length === 0) return;
  sound('start');
  announce(turnText(view, view.room.turn));
}

/**
 * @param {View | null} last
 * @param {View} view
 */
function announcePlay(last, view) {
  const { room, names, active } = view;
  const continues = last?.room.game === room.game && last.room.status !== 'waiting';
  const ended = room.status === 'finished' && (!continues || last.room.status !== 'finished');
  if (continues && !ended && last.room.moves.length >= room.moves.length) return;

  const { plays } = positionAt(room);
  const from = continues ? last.room.moves.length : plays.length;
  const fresh = plays.slice(from);
  const scored = fresh.some((play) => play.boxes.length > 0);
  const lines =
    fresh.length > MOST_READ
      ? [t('room.manyMoves', { count: fresh.length })]
      : fresh.map((play, i) => playText(view, play, from + i));
  if (scored) lines.push(t('room.scores', { scores: room.scores.map((score, seat) => scoreText(names[seat], score)) }));
  if (last && !continues && !ended) lines.push(t('room.begun', { game: room.game }));
  if (ended) {
    const { headline, why, notes } = resultText(room);
    lines.push(headline, why, ...notes);
  } else if (room.turn >= 0) lines.push(turnText(view, room.turn, plays.at(-1)));
  announce(lines.map(stopped).join(' '));

  if (!last) return;
  if (ended) sound('end');
  else if (!continues) sound('start');
  else if (active.includes(room.turn) && plays.at(-1)?.seat !== room.turn) sound('turn');
  else if (!document.hidden) sound(scored ? 'box' : 'edge');
}

/**
 * @param {View} view
 * @param {Play} play
 * @param {number} ply
 */
function playText({ room, names }, play, ply) {
  const name = room.standInPlies.includes(ply) ? t('room.standInName', { name: names[play.seat] }) : names[play.seat];
  const [edge, count] = [edgeText(room, play.edge), play.boxes.length];
  if (count === 0) return t('room.drew', { name, edge });
  return t('room.drewAndTook', { name, edge, count });
}

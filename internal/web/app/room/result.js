/** @import { Room } from '../core/wire.js' */
/** @import { View } from './view.js' */
import { Fragment, h } from 'preact';
import { findOpponent, openRoom } from '../core/api.js';
import { LEVELS } from '../core/ladder.js';
import { mayLeaveGames } from '../core/leaving.js';
import { account } from '../core/profile.js';
import { navigate } from '../core/router.js';
import { t } from '../core/text.js';
import { changeText, resultText, stopped } from '../core/words.js';
import { ChallengeButton } from '../ui/challenge-button.js';
import { Button } from '../ui/controls.js';
import { RoomConcern } from './concern.js';
import { isHosted } from './view.js';

/** How many of a room's earlier games are linked. */
const EARLIER_SHOWN = 10;

/** @param {{view: View}} props */
export function Result({ view }) {
  const { room, session, mine, hosting, open } = view;
  const { why, notes } = resultText(room);
  const vacated = room.seats.findIndex((seat) => seat.left);
  // Where nobody hosts, a rematch needs everyone.
  const deserted = !isHosted(room) && vacated >= 0;
  const { rating, ratingChange } = room.seats[mine[0]] ?? {};
  const rivals = room.seats.filter(
    (seat, i) =>
      seat.handle && (account.value || seat.program) && room.seats.findIndex((s) => s.handle === seat.handle) === i,
  );
  const newOpponent = async () => {
    if (!(await mayLeaveGames())) return;
    await session.ask({ type: 'stand' });
    navigate(`r/${(await findOpponent({ ...room, seats: room.seats.length })).code}`);
  };
  return h(
    'section',
    { class: 'result', 'aria-label': t('room.result'), tabIndex: -1 },
    h('p', null, why),
    notes.map((note) => h('p', null, stopped(note))),
    rating &&
      ratingChange !== undefined &&
      h(
        'p',
        { class: 'rating-change' },
        t('room.newRating', { rating: rating + ratingChange, change: changeText(ratingChange) }),
      ),
    ratingChange === 0 && room.winners.length === 1 && h('p', null, t('app.noPoints')),
    deserted && mine.length > 0 && !room.tournament && h('p', null, t('room.noRematch')),
    h(
      'div',
      { class: 'actions' },
      h(NextLevel, { view }),
      mine.length > 0 && !deserted && !room.tournament && h(Rematch, { view }),
      mine.length === 0 &&
        vacated >= 0 &&
        !deserted &&
        h(Button, { kind: 'primary', onClick: () => session.sit(vacated) }, t('room.takeSeat')),
      room.quick &&
        mine.length > 0 &&
        h(Button, { kind: deserted ? 'primary' : '', onClick: newOpponent }, t('room.newOpponent')),
      h(
        'a',
        { class: 'button', href: `r/${room.code}/${room.game}` },
        t(room.seats.length === 2 ? 'app.review' : 'app.replay'),
      ),
      rivals.map(({ handle = '', program }) =>
        h(ChallengeButton, { key: handle, handle, program, terms: room, named: true }),
      ),
      hosting && h(Button, { onClick: () => open('host') }, t('room.host')),
      h(RoomConcern, { view }),
    ),
  );
}

/**
 * Offers the winner of a game against bots the same terms against the next level.
 * @param {{view: View}} props
 */
function NextLevel({ view: { room, mine } }) {
  const beat = room.result?.beat;
  if (!beat || mine.length === 0 || beat === LEVELS.length || room.tournament) return null;
  const { cols, rows, clock, days, opening, rated } = room;
  const seats = ['open', ...Array(room.seats.length - 1).fill(LEVELS[beat])];
  const onClick = () => openRoom({ cols, rows, clock, days, opening, rated, seats });
  return h(Button, { kind: 'primary', onClick }, t('room.nextLevel', { number: beat + 1 }));
}

/** @param {{view: View}} props */
function Rematch({ view: { room, session, mine } }) {
  const asked = mine.some((seat) => room.seats[seat].rematch);
  const offered = room.seats.some((seat) => seat.rematch);
  // The second half of a double click must not withdraw the offer that the first half made.
  const onClick = (/** @type {MouseEvent} */ event) =>
    event.detail < 2 &&
    (asked ? session.tell({ type: 'rematch', game: room.game, cancel: true }) : session.offerRematch(room.game));
  const text = t(asked ? 'room.withdrawRematch' : offered ? 'room.acceptRematch' : 'room.rematch');
  const kind = asked || room.result?.beat ? 'button' : 'button primary';
  // A slow game's offer outlasts leaving the page, so it takes an answer. Giving up the seat is a no.
  const decline = () => session.ask({ type: 'stand' }).then(() => navigate('', { replace: true }));
  return h(
    Fragment,
    null,
    h('button', { type: 'button', class: kind, onClick }, text),
    Boolean(room.days) && offered && !asked && h(Button, { onClick: decline }, t('room.decline')),
  );
}

/** @param {{room: Room}} props */
export function EarlierGames({ room }) {
  const shown = Math.min(room.game - 1, EARLIER_SHOWN);
  if (shown === 0) return null;
  const links = Array.from({ length: shown }, (_, i) => room.game - shown + i).map((game) =>
    h('a', { href: `r/${room.code}/${game}`, 'aria-label': t('room.replayGame', { game }) }, game),
  );
  const label = t('room.earlier');
  return h('nav', { class: 'earlier', 'aria-label': label }, label, links);
}

/** @import { ComponentChildren } from 'preact' */
/** @import { View } from './view.js' */
import { Fragment, h } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { findOpponent, useOwnName } from '../core/api.js';
import { prefer, preferences } from '../core/profile.js';
import { navigate, path } from '../core/router.js';
import { useStore } from '../core/store.js';
import { shownName, t } from '../core/text.js';
import { facts, isEmpty, termsText, timeLeftText } from '../core/words.js';
import { UnratedNote } from '../home/unrated-note.js';
import { Button, Form, labelled, NameInput } from '../ui/controls.js';
import { NotifyOffer } from '../ui/notify-offer.js';
import { SeatLost } from './alerts.js';
import { Invite } from './invite.js';
import { EarlierGames } from './result.js';
import { Seats } from './seats.js';
import { useCountdown } from './timers.js';
import { isHosted } from './view.js';

/** How often a rated request is repeated, so that the server can widen its search. */
const ASK_AGAIN_MS = 3000;

/** @param {{view: View}} props */
export function WaitingRoom({ view }) {
  const { room, session, mine, hosting, arranging, open } = view;
  const free = room.seats.filter(isEmpty).length;
  const seeking = Boolean(room.quick) && mine.length > 0;
  useRatedSearch(view, seeking && Boolean(room.rated));
  const gone = view.names.filter((_, i) => room.seats[i].player && !room.seats[i].connected);
  const waitsForReturn = free === 0 && gone.length > 0 && !room.days;
  const heading =
    (waitsForReturn && t('room.waitingBack', { names: gone })) ||
    (free === 0 && t(hosting ? 'room.ready' : 'room.readyForHost')) ||
    (mine.length === 0 && !hosting && t('room.joinThis')) ||
    (seeking && t('room.finding')) ||
    t(free < room.seats.length ? 'room.waitingMore' : 'room.waiting', { count: free });
  const start = () => session.ask({ type: 'start' });
  const invitation =
    !room.offline &&
    h('section', { class: 'card inviting' }, h('h2', null, t('room.invite')), h(Invite, { code: room.code }));
  // Nobody comes to a private room until its host sends the link.
  const invitesFirst = hosting && !room.public && !room.quick;
  return h(
    Fragment,
    null,
    h(
      'div',
      { class: 'heading' },
      h('h1', null, heading),
      h(
        'p',
        { class: 'terms' },
        facts(termsText(room), !room.offline && t(room.public ? 'room.public' : 'room.private')),
      ),
      h(SeatLost, { view }),
      view.link === 'outage' && h('p', { class: 'advice', role: 'status' }, t('app.outage')),
      room.days && mine.length > 0 && free > 0 ? h('p', { class: 'muted' }, t('room.slowWaits')) : null,
      Boolean(room.unrated || room.fillIn) &&
        h(UnratedNote, { terms: { ...room, rated: room.rated || Boolean(room.unrated) } }),
      h(EarlierGames, { room }),
    ),
    invitesFirst && invitation,
    h(
      'section',
      { class: 'card table', 'aria-label': t('app.seats') },
      mine.length === 0 && free > 0 && h(TakeSeat, { view }),
      h(Seats, { view }),
      room.days && mine.length > 0 ? h(NotifyOffer, { kind: 'turn' }) : null,
      room.fillIn ? h(FillCountdown, { view }) : null,
      h(
        'div',
        { class: 'actions' },
        (hosting || seeking) &&
          (arranging || !waitsForReturn) &&
          h(
            Button,
            { kind: (room.offline || invitesFirst) && free > 0 ? '' : 'primary', onClick: start },
            t(free > 0 ? 'room.startWithBots' : 'room.start'),
          ),
        seeking && h('a', { class: 'button', href: './' }, t('app.cancel')),
        isHosted(room) &&
          mine.length > 0 &&
          free > 0 &&
          h(Button, { kind: room.offline ? 'primary' : '', onClick: () => open('addPlayer') }, t('room.addPlayer')),
      ),
      hosting &&
        h(
          HostButtons,
          { view },
          !room.offline && h(Button, { kind: 'quiet', onClick: () => open('host') }, t('room.hostControls')),
        ),
      hosting && !arranging && h('p', { class: 'muted' }, t('room.actingHost')),
    ),
    !invitesFirst && invitation,
  );
}

/**
 * Repeats a request for a rated game while it waits, and follows it to another room if it is paired there.
 * @param {View} view
 * @param {boolean} searching
 */
function useRatedSearch({ room }, searching) {
  useEffect(() => {
    if (!searching) return undefined;
    const address = path.value;
    let stopped = false;
    const ask = async () => {
      // The next round tries again, and the page already shows a link that is down.
      const found = await findOpponent({ ...room, seats: room.seats.length }).catch(() => room);
      // Being paired elsewhere frees the seat here, which may stop the search before this answer comes.
      if (found.code !== room.code && path.value === address) navigate(`r/${found.code}`, { replace: true });
      else if (!stopped) timer = setTimeout(ask, ASK_AGAIN_MS);
    };
    let timer = setTimeout(ask, ASK_AGAIN_MS);
    return () => {
      stopped = true;
      clearTimeout(timer);
    };
  }, [searching]);
}

/**
 * What the host can do to all the seats, between games.
 * @param {{view: View, children?: ComponentChildren}} props
 */
export function HostButtons({ view: { session, arranging, open }, children }) {
  return h(
    'div',
    { class: 'actions host-buttons' },
    arranging && h(Button, { kind: 'quiet', onClick: () => open('settings') }, t('room.gameSettings')),
    arranging && h(Button, { kind: 'quiet', onClick: () => session.ask({ type: 'shuffle' }) }, t('room.shuffle')),
    children,
  );
}

/** @param {{view: View}} props */
function TakeSeat({ view }) {
  const ownName = useOwnName();
  const known = useStore(preferences).name || view.name;
  const [typed, setTyped] = useState(/** @type {string | null} */ (null));
  useEffect(() => setTyped(null), [preferences.value.name]);
  const onSubmit = () => {
    if (ownName) prefer({ name: (typed ?? known).trim() });
    return view.session.sit();
  };
  return h(
    Form,
    { class: 'take-seat', onSubmit },
    h(
      'div',
      { class: 'inline-form' },
      ownName && labelled(t('app.yourName'), h(NameInput, { value: typed ?? shownName(known), onText: setTyped })),
      h('button', { type: 'submit', class: 'button primary' }, t('room.takeSeat')),
    ),
    h('p', { class: 'muted' }, t('room.orWatch')),
  );
}

/** @param {{view: View}} props */
function FillCountdown({ view: { room, heardAt } }) {
  const left = useCountdown(room.fillIn ?? 0, heardAt, true);
  return h(
    'div',
    { class: 'countdown', role: 'timer' },
    t('room.fillIn', { time: timeLeftText(left) }),
    h('div', { class: 'shares' }, h('i', { class: 'seat-0', style: { width: `${left / room.fillAfter / 10}%` } })),
  );
}

// The player's own socket, which outlasts every page, and the corner in which its challenges appear.
/** @import { ChallengesUpdateEvent, GamesUpdateEvent, TopicWelcomeEvent } from '../core/wire.js' */
import { h, render } from 'preact';
import { useState } from 'preact/hooks';
import { Connection } from '../core/connection.js';
import { dueGames, expecting, expectNews, inLiveGame, ownGames, tabNote } from '../core/me.js';
import { account } from '../core/profile.js';
import { path } from '../core/router.js';
import { useStore } from '../core/store.js';
import { t } from '../core/text.js';
import { ChallengeCard } from './card.js';
import { answered, awaitsAnswer, challenges, putAway, receive, rivalOf } from './challenges.js';
import { notifyOfTurns } from './notifications.js';

export { needs } from './challenges.js';

/** More cards than this would cover the page. The rest are on the page of challenges. */
const MOST_SHOWN = 2;

/** A guest's socket closes once it has had nothing to wait for during this long. */
const GUEST_LINGER_MS = 60_000;

/** @typedef {TopicWelcomeEvent | ChallengesUpdateEvent | GamesUpdateEvent} OwnEvent */

/** @type {Connection<OwnEvent> | null} */
let connection = null;
let started = false;
let lingering = 0;

/** Keeps the socket open from now on, whenever the player can have news. Later calls do nothing. */
export function start() {
  if (started) return;
  started = true;
  let player = account.value?.player;
  account.follow((now) => {
    if (now?.player !== player) hangUp();
    player = now?.player;
    connect();
  });
  expecting.follow(connect);
  for (const store of [ownGames, challenges, path, inLiveGame]) store.follow(writeTabNote);
  path.follow((address) => putAway(({ room }) => address === `r/${room}`));
  render(h(Tray, null), document.body.appendChild(document.createElement('div')));
}

function connect() {
  if (connection || !(account.value || expecting.value)) return;
  /** Games that were already due when the page opened are in plain sight, and need no notification. */
  let heard = false;
  connection = new Connection('api/me/ws', {
    event: (event) => {
      if (event.type === 'challenges') receive(event);
      if (event.type === 'games') {
        if (heard) notifyOfTurns(ownGames.value, event.games);
        heard = true;
        ownGames.set(event.games);
      }
      clearTimeout(lingering);
      if (heard) lingering = setTimeout(releaseIdleGuest, GUEST_LINGER_MS);
    },
  });
}

function releaseIdleGuest() {
  if (account.value || awaitsAnswer() || ownGames.value.some((game) => game.days)) return;
  connection?.close();
  connection = null;
  expectNews(false);
}

function hangUp() {
  clearTimeout(lingering);
  connection?.close();
  connection = null;
  receive(null);
  ownGames.set([]);
}

/** The title of a live game says whose turn it is there, which matters more. */
function writeTabNote() {
  const count = dueGames(ownGames.value).filter(({ code }) => path.value !== `r/${code}`).length;
  const live = challenges.value?.in.find(({ game }) => !game.days);
  const note = live ? t('challenge.from', { name: rivalOf(live) }) : count > 0 && t('challenge.turns', { count });
  tabNote.set(note && !inLiveGame.value ? `● ${note}` : '');
}

function Tray() {
  const lists = useStore(challenges);
  const ended = useStore(answered);
  const listed = useStore(path) === 'challenges';
  const playing = useStore(inLiveGame);
  const [hidden, setHidden] = useState(/** @type {string[]} */ ([]));
  // A slow challenge can wait for the end of a game, and one's own is not news.
  const pending = [...(lists?.in ?? []), ...(lists?.out ?? [])].filter(
    ({ id, game, outgoing }) => !listed && !hidden.includes(id) && !(game.days && (outgoing || playing)),
  );
  const all = [...ended, ...pending];
  if (all.length === 0) return null;
  const cards = all.slice(0, playing ? 1 : MOST_SHOWN).map((challenge) => {
    const { id, status } = challenge;
    const onHide = () => (status === 'pending' ? setHidden([...hidden, id]) : putAway((other) => other.id === id));
    return h(ChallengeCard, { key: id, challenge, onHide });
  });
  const count = all.length - cards.length;
  return h(
    'aside',
    { class: 'tray', 'aria-label': t('app.challenges') },
    h('ul', null, cards),
    count > 0 && !playing && h('a', { class: 'button', href: 'challenges' }, t('challenge.more', { count })),
  );
}

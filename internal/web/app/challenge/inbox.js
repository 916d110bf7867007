// The player's own socket, which outlasts every page, and the corner in which they are told where they are needed.
/** @import { ChallengesUpdateEvent, GamesUpdateEvent, Need, NeedsUpdateEvent, TopicWelcomeEvent, TournamentList } from '../core/wire.js' */
import { h, render } from 'preact';
import { useState } from 'preact/hooks';
import { api } from '../core/api.js';
import { Connection } from '../core/connection.js';
import { expecting, expectNews, inLiveGame, needsFollowed, ownGames, ownNeeds, tabNote } from '../core/me.js';
import { account } from '../core/profile.js';
import { path } from '../core/router.js';
import { useStore } from '../core/store.js';
import { t } from '../core/text.js';
import { headlineOf, NeedCard, pageOf } from '../needs/card.js';
import { isLive, onWall, startLeading } from '../needs/lead.js';
import { ChallengeCard } from './card.js';
import { answered, awaitsAnswer, challenges, putAway, receive } from './challenges.js';

/** More cards than this would cover the page. The rest are on the page of challenges. */
const MOST_SHOWN = 2;

/** A guest's socket closes once it has had nothing to wait for during this long. */
const GUEST_LINGER_MS = 60_000;

/** @typedef {TopicWelcomeEvent | ChallengesUpdateEvent | GamesUpdateEvent | NeedsUpdateEvent} OwnEvent */

/** @type {Connection<OwnEvent> | null} */
let connection = null;
let started = false;
let lingering = 0;

/** How far the server's clock is ahead of this device's, in ms. */
let skew = 0;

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
  for (const store of [ownNeeds, path, inLiveGame]) store.follow(writeTabNote);
  path.follow((address) => putAway(({ room }) => address === `r/${room}`));
  startLeading();
  render(h(Tray, null), document.body.appendChild(document.createElement('div')));
}

function connect() {
  if (connection || !(account.value || expecting.value)) return;
  let heard = false;
  connection = new Connection('api/me/ws', {
    event: (event) => {
      if (event.type === 'welcome') skew = Date.parse(event.now) - Date.now();
      if (event.type === 'needs') {
        needsFollowed.set(true);
        ownNeeds.set(event.needs);
      }
      if (event.type === 'challenges') receive(event);
      if (event.type === 'games') {
        heard = true;
        ownGames.set(event.games);
      }
      clearTimeout(lingering);
      if (heard) lingering = setTimeout(releaseIdleGuest, GUEST_LINGER_MS);
    },
  });
}

/** Reports whether the guest may be in a tournament that is not over, and so be paired at any time. */
const isEntrant = () =>
  api('api/tournaments').then(
    (/** @type {TournamentList} */ { mine }) => mine.some(({ status }) => status !== 'finished'),
    (error) => error.code !== 'no_database',
  );

async function releaseIdleGuest() {
  const busy = () =>
    account.value || awaitsAnswer() || ownNeeds.value.length > 0 || ownGames.value.some((game) => game.days);
  if (busy() || (await isEntrant()) || busy()) return;
  connection?.close();
  connection = null;
  needsFollowed.set(false);
  expectNews(false);
}

function hangUp() {
  clearTimeout(lingering);
  connection?.close();
  connection = null;
  needsFollowed.set(false);
  receive(null);
  ownGames.set([]);
  ownNeeds.set([]);
}

/** The title of a live game says whose turn it is there, which matters more than all but another game. */
function writeTabNote() {
  const elsewhere = ownNeeds.value.filter((need) => pageOf(need) !== path.value);
  const now = elsewhere.find((need) => !need.days && (isLive(need) || need.kind === 'challenge'));
  const count = elsewhere.filter(({ kind }) => kind === 'turn').length;
  const note = now ? headlineOf(now) : count > 0 && t('challenge.turns', { count });
  tabNote.set(note && (!inLiveGame.value || now?.kind === 'pairing') ? `● ${note}` : '');
}

/**
 * Returns the needs that get a card. Slow games get one between them, unless the page lists them or a game is on it.
 * @param {string[]} hidden
 */
function needsToShow(hidden) {
  const elsewhere = ownNeeds.value.filter((need) => pageOf(need) !== path.value);
  const listed = path.value === '' || path.value.startsWith('r/');
  const slow = listed ? undefined : elsewhere.find(({ kind }) => kind === 'turn' || kind === 'rematch');
  return elsewhere.filter((need) => (isLive(need) || need === slow) && !hidden.includes(hidingKey(need)));
}

/**
 * A card that was hidden comes back when a live game's time begins to run out.
 * @param {Need} need
 */
const hidingKey = ({ key, kind, otherwise }) => (kind === 'turn' ? key : `${key} ${otherwise}`);

/** Tells the styles how much of the window's foot the tray covers. */
const measuring = new ResizeObserver(() =>
  document.body.style.setProperty('--tray', `${document.querySelector('.tray')?.clientHeight ?? 0}px`),
);

/** @param {Element | null} tray */
const measure = (tray) => void (tray && measuring.observe(tray));

function Tray() {
  const lists = useStore(challenges);
  const ended = useStore(answered);
  const listed = useStore(path) === 'challenges';
  const playing = useStore(inLiveGame);
  useStore(ownNeeds);
  const [hidden, setHidden] = useState(/** @type {string[]} */ ([]));
  const needCard = (/** @type {Need} */ need) =>
    h(NeedCard, { key: need.key, need, skew, onHide: () => setHidden([...hidden, hidingKey(need)]) });
  // A slow challenge can wait for the end of a game, and one's own is not news.
  const pending = [...(lists?.in ?? []), ...(lists?.out ?? [])].filter(
    ({ id, game, outgoing }) => !listed && !hidden.includes(id) && !(game.days && (outgoing || playing)),
  );
  const challengeCards = [...ended.filter(({ room }) => !isCalledTo(room)), ...pending].map((challenge) => {
    const { id, status } = challenge;
    const onHide = () => (status === 'pending' ? setHidden([...hidden, id]) : putAway((other) => other.id === id));
    return h(ChallengeCard, { key: id, challenge, onHide });
  });
  const needed = needsToShow(hidden);
  const all = [
    ...needed.filter(isLive).map(needCard),
    ...challengeCards,
    ...needed.filter((need) => !isLive(need)).map(needCard),
  ];
  if (all.length === 0 || onWall()) return null;
  const cards = all.slice(0, playing ? 1 : MOST_SHOWN);
  const count = challengeCards.filter((card) => !cards.includes(card)).length;
  return h(
    'aside',
    { ref: measure, class: 'tray', 'aria-label': t('needs.title') },
    h('ul', null, cards),
    count > 0 && !playing && h('a', { class: 'button', href: 'challenges' }, t('challenge.more', { count })),
  );
}

/** @param {string | undefined} room */
const isCalledTo = (room) => room && ownNeeds.value.some((need) => need.room === room && isLive(need));

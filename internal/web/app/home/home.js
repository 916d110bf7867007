/** @import { ComponentChildren } from 'preact' */
/** @import { Lobby, MyGames } from '../core/wire.js' */
/** @import { Polled } from '../core/api.js' */
import { h } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { quickPlay, useOwnName, usePolled } from '../core/api.js';
import { engineHere, offline, ROOM_KEY } from '../core/device.js';
import { keepGuest } from '../core/keepsake.js';
import { lazy } from '../core/load.js';
import { expectNews, ownGames } from '../core/me.js';
import { account, prefer, preferences } from '../core/profile.js';
import { ENGINE_BYTES } from '../core/release.js';
import { keysFrom, recall } from '../core/storage.js';
import { useStore } from '../core/store.js';
import { rich, shownName, t } from '../core/text.js';
import { clockText, facts, sizeText } from '../core/words.js';
import { Button, labelled, NameInput, Select, Switch } from '../ui/controls.js';
import { Diagram } from '../ui/diagram.js';
import { lazyDialog } from '../ui/dialog.js';
import { KeepInvite } from '../ui/keep-invite.js';
import { DIALOGS, Page } from '../ui/page.js';
import { BotCard } from './bots.js';
import { CLOCKS, MIN_RATED_SIDE, RATED_CLOCK } from './choices.js';
import { Discover } from './discover.js';
import { CodeForm } from './join.js';
import { LiveLobby, LOBBY_POLL_MS, MyGameList, WaitingList } from './lists.js';

const MY_GAMES_POLL_MS = 10_000;
const SLOW_DAYS = 3;
const SIDES = [3, 4, 5, 7, 10];

/** The game in the picture. */
const PICTURE = {
  cols: 4,
  rows: 4,
  moves: [
    6, 0, 2, 17, 5, 8, 35, 14, 28, 36, 3, 30, 26, 7, 33, 15, 21, 39, 18, 11, 34, 29, 38, 19, 37, 13, 31, 12, 16, 20,
  ],
};

const ImportDialog = lazyDialog(() => import('../replay/import.js'), 'ImportDialog');
const offlineParts = () => import('../offline/home.js');
const OfflineNotice = lazy(offlineParts, 'OfflineNotice');
const TogetherCard = lazy(offlineParts, 'TogetherCard');
const DeviceGames = lazy(offlineParts, 'DeviceGames');

const Homework = lazy(() => import('../group/homework.js'), 'Homework');

export function HomePage() {
  const pupil = Boolean(useStore(account)?.class);
  const { name } = useStore(preferences);
  const ownName = useOwnName();
  const terms = useTerms();
  const [dialog, setDialog] = useState('');
  const online = !useStore(offline);
  const playable = useStore(engineHere) || online;
  const [sent, setSent] = useState(0);
  /** @type {Polled<Lobby>} */
  const lobby = usePolled('api/lobby', LOBBY_POLL_MS, online);
  /** @type {Polled<MyGames>} */
  const mine = usePolled('api/me/games', MY_GAMES_POLL_MS, useStore(ownGames), online, sent);
  const slow = mine.data?.games.some((game) => game.days && game.status !== 'finished');
  useEffect(() => {
    if (!slow) return;
    expectNews();
    keepGuest();
  }, [slow]);
  const onClose = () => setDialog('');
  return h(
    Page,
    { layout: 'home' },
    !online && h(OfflineNotice, null),
    online && lobby.failed?.outage && h('p', { class: 'advice', role: 'status' }, t('app.outage')),
    online && mine.data && h(WaitingList, mine.data),
    pupil && h(Homework, null),
    !pupil &&
      h(
        'section',
        { class: 'hero' },
        h('h1', null, rich('home.slogan', { br: h('br', null), em: (words) => h('em', null, words) })),
        h(Diagram, { ...PICTURE, label: t('home.picture') }),
        h(
          'div',
          { class: 'stack' },
          h('p', { class: 'lead' }, t('home.lead')),
          online &&
            h(
              'div',
              { class: 'inline-form play-now' },
              h(Button, { kind: 'primary', onClick: () => quickPlay(terms) }, t('home.playNow')),
              ownName &&
                h(NameInput, {
                  value: shownName(name),
                  onText: (text) => prefer({ name: text }),
                  placeholder: t('home.nameOptional'),
                  'aria-label': t('app.yourName'),
                }),
            ),
          playable && h(TermsFields, null),
        ),
      ),
    playable &&
      h(
        'div',
        { class: online ? 'ways starts' : 'ways pair' },
        h(BotCard, { terms, mine: mine.data }),
        !online && h(TogetherCard, { onSetUp: () => setDialog('new') }),
        online &&
          card(t('home.friends'), t('home.friendsHint'), [
            h(Button, { onClick: () => setDialog('new') }, t('home.setUp')),
            pupil
              ? h(Button, { onClick: () => quickPlay(terms) }, t('home.playNow'))
              : h(Button, { kind: 'quiet', onClick: () => setDialog('slow') }, t('home.offerSlow')),
          ]),
        online && card(t('home.code'), t('home.codeHint'), h(CodeForm, null)),
      ),
    ENGINE_BYTES > 0 && keysFrom(ROOM_KEY).length > 0 && h(DeviceGames, { onSent: setSent }),
    online && mine.data && h(MyGameList, mine.data),
    (slow || recall('learn')) && h(KeepInvite, null),
    playable && h(Discover, null),
    online && !pupil && h(LiveLobby, { ...lobby, player: mine.data?.player }),
    h(
      'div',
      { class: 'actions foot' },
      h(Button, { kind: 'quiet', onClick: () => setDialog('help') }, t('app.howToPlay')),
      online && h(Button, { kind: 'quiet', onClick: () => setDialog('import') }, t('home.import')),
      ENGINE_BYTES > 0 && h(Button, { kind: 'quiet', onClick: () => setDialog('offline') }, t('app.playOffline')),
    ),
    dialog === 'import' && h(ImportDialog, { onClose }),
    dialog === 'new' && h(DIALOGS.newGame, { onClose }),
    dialog === 'slow' && h(DIALOGS.newGame, { onClose, initial: { days: SLOW_DAYS, public: true } }),
    dialog === 'offline' && h(DIALOGS.offline, { onClose }),
    dialog === 'help' && h(DIALOGS.help, { onClose }),
  );
}

function useMayRate() {
  const signedIn = useStore(account);
  return !useStore(offline) && Boolean(signedIn) && !signedIn?.class;
}

/** Returns the terms of Play now and of a game against bots. A rated game takes the nearest that it allows. */
function useTerms() {
  const { wish, rated } = useStore(preferences);
  const mayRate = useMayRate();
  const [side, clock] = [Number(wish.side), CLOCKS[Number(wish.clock)]];
  if (!rated || !mayRate) return { cols: side, rows: side, seats: Number(wish.seats), clock };
  const ratedSide = Math.max(side, MIN_RATED_SIDE);
  return { cols: ratedSide, rows: ratedSide, seats: 2, clock: clock ?? RATED_CLOCK, rated };
}

function TermsFields() {
  const { wish } = useStore(preferences);
  const mayRate = useMayRate();
  const { cols, rows, seats, clock, rated = false } = useTerms();
  /**
   * @param {keyof typeof wish} name
   * @param {number} value
   * @param {(number | string)[][]} choices
   */
  const select = (name, value, choices) =>
    h(Select, {
      name,
      value: `${value}`,
      choices: choices.map((pair) => pair.map(String)),
      onChoose: (choice) => prefer({ wish: { ...wish, [name]: choice } }),
    });
  const sides = SIDES.filter((side) => !rated || side >= MIN_RATED_SIDE).map((side) => [side, `${side}×${side}`]);
  const counts = [...(rated ? '2' : '2345678')].map((n) => [n, n]);
  const clocks = CLOCKS.flatMap((choice, i) => (rated && !choice ? [] : [[i, clockText(choice)]]));
  const summary = facts(sizeText({ cols, rows }), t('home.playerCount', { count: seats }), clockText(clock));
  return h(
    'div',
    { class: 'wish' },
    h(
      'details',
      null,
      h('summary', null, summary),
      h(
        'div',
        { class: 'inline-form' },
        labelled(t('home.boxes'), select('side', cols, sides)),
        labelled(t('app.players'), select('seats', seats, counts)),
        labelled(t('app.clock'), select('clock', CLOCKS.indexOf(clock), clocks)),
      ),
    ),
    mayRate && h(Switch, { label: t('app.rated'), checked: rated, onToggle: (on) => prefer({ rated: on }) }),
  );
}

/**
 * @param {string} title
 * @param {string} text
 * @param {ComponentChildren} control
 */
function card(title, text, control) {
  return h('section', { class: 'card' }, h('h2', null, title), h('p', { class: 'muted' }, text), control);
}

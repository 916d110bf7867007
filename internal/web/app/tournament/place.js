// A player's own part of the tournament's page: joining, waiting, withdrawing, and taking a place over.
/** @import { Place, Tournament } from '../core/wire.js' */
import { h } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { api, useOwnName } from '../core/api.js';
import { mayLeaveGames } from '../core/leaving.js';
import { account, prefer, preferences } from '../core/profile.js';
import { navigate } from '../core/router.js';
import { useStore } from '../core/store.js';
import { rich, shownName, t } from '../core/text.js';
import { Button, Form, labelled, NameInput, TextInput } from '../ui/controls.js';
import { complain, toast } from '../ui/notices.js';
import { NotifyOffer } from '../ui/notify-offer.js';
import { anyPlayed, pairingLine } from './parts.js';
import { isLeague, pointsText } from './words.js';

/** @typedef {{tournament: Tournament, place: Place}} Props */

/**
 * Resolves to whether the player may join. A live tournament that is under way may pair them at once.
 * @param {Tournament} tournament
 */
const mayJoin = async ({ code, status, game }) => status === 'waiting' || Boolean(game.days) || mayLeaveGames(code);

/** @param {Props} props */
export function PlaceCard({ tournament, place }) {
  const { standing, game, removed } = place;
  const games = isLeague(tournament) && tournament.games.filter(({ players }) => players.includes(place.player));
  const over = tournament.status === 'finished';
  if (removed) return h('section', { class: 'card place' }, h('p', { role: 'status' }, t('event.removed')));
  if (!standing) return over ? null : h(JoinCard, { tournament, place });

  const post = (/** @type {string} */ action) => api(`api/tournaments/${tournament.code}/${action}`, {});
  const comeBack = async () => (await mayJoin(tournament)) && post('join');
  const score = { rank: standing.rank, points: pointsText(standing.points) };
  return h(
    'section',
    { class: 'card place' },
    h('h2', null, rich('event.youAre', { name: h('bdi', null, shownName(standing.name)) })),
    anyPlayed(tournament.standings) && h('p', { class: 'own-score' }, t('event.rankAndPoints', score)),
    h('p', { role: 'status' }, nextText({ tournament, place })),
    tournament.status === 'waiting' && !standing.withdrawn && h(NotifyOffer, { kind: 'tournament' }),
    games && h('ul', { class: 'pairings' }, games.map(pairingLine)),
    h(
      'div',
      { class: 'actions' },
      game && !games && h('a', { class: 'button primary', href: `r/${game.room}` }, t('event.toGame')),
      !over &&
        (standing.withdrawn
          ? h(Button, { kind: 'primary', onClick: comeBack }, t('event.return'))
          : h(Button, { kind: 'quiet', onClick: () => post('withdraw') }, t('event.withdraw'))),
    ),
  );
}

/**
 * Tells an entrant what happens next.
 * @param {Props} props
 */
function nextText({ tournament: { status, format, game, round, rounds, pausedAt }, place }) {
  if (place.game && !isLeague({ format, game })) return t('event.gameIsOn');
  if (status === 'finished') return t('event.thanks');
  if (place.missed) return t('event.missed');
  if (place.standing?.withdrawn) return t('event.withdrew');
  if (game.days && !pausedAt && !place.bye) return t('event.waitSlow');
  if (status === 'waiting') return t('event.waitForStart');
  if (pausedAt) return t('event.waitForResume');
  if (format === 'arena') return t('event.waitForOpponent');
  if (place.bye) return format === 'swiss' ? t('event.bye') : t('event.sitOut');
  return round === rounds ? t('event.waitForEnd') : t('event.waitForRound');
}

/** @param {Props} props */
function JoinCard({ tournament, place }) {
  const asksName = useOwnName() && !tournament.generatedNames;
  const signedIn = useStore(account);
  const [name, setName] = useState(preferences.value.name);
  const join = async () => {
    if (!(await mayJoin(tournament))) return;
    await api(`api/tournaments/${tournament.code}/join`, { name });
    if (asksName) prefer({ name: name.trim() });
  };
  const title = h('h2', null, place.organiser ? t('event.playToo') : t('event.joinTitle'));
  if (tournament.class && signedIn?.class !== tournament.group) {
    const link = h('a', { class: 'button primary', href: 'card' }, t('app.haveCard'));
    return place.organiser ? null : h('section', { class: 'card place' }, title, link);
  }
  if ((tournament.game.rated || tournament.group) && !signedIn) {
    const link = h('a', { class: 'button primary', href: `signin?next=t/${tournament.code}` }, t('app.signIn'));
    return h(
      'section',
      { class: 'card place' },
      title,
      !tournament.group && h('p', null, t('event.signInFirst')),
      link,
    );
  }
  return h(
    Form,
    { class: 'card place', onSubmit: join },
    title,
    asksName && labelled(t('app.yourName'), h(NameInput, { value: name, onText: setName, required: true })),
    !asksName && (tournament.generatedNames || !signedIn) && h('p', null, t('event.nameIsGiven')),
    h('button', { type: 'submit', class: place.organiser ? 'button' : 'button primary' }, t('event.join')),
  );
}

/**
 * @param {string} code
 * @param {string} pass
 */
async function claim(code, pass) {
  await api(`api/tournaments/${code}/claim`, { pass });
  toast(t('event.claimed'));
}

/**
 * Claims the pass that a link carries, and takes it out of the address bar. It returns how many it has claimed.
 * @param {string} code
 */
export function usePassInLink(code) {
  const [claimed, setClaimed] = useState(0);
  useEffect(() => {
    const look = () => {
      const pass = new URLSearchParams(location.hash.slice(1)).get('pass');
      if (!pass || !code) return;
      navigate(`t/${code}`, { replace: true });
      claim(code, pass).then(() => setClaimed((n) => n + 1), complain);
    };
    look();
    addEventListener('hashchange', look);
    return () => removeEventListener('hashchange', look);
  }, []);
  return claimed;
}

/** @param {{code: string}} props */
export function PassForm({ code }) {
  const [pass, setPass] = useState('');
  const field = { name: 'pass', required: true, autocapitalize: 'characters', spellcheck: false };
  return h(
    'details',
    null,
    h('summary', null, t('event.havePass')),
    h(
      Form,
      { class: 'inline-form', onSubmit: () => claim(code, pass).then(() => setPass('')) },
      labelled(t('event.pass'), h(TextInput, { value: pass, onText: setPass, ...field })),
      h('button', { type: 'submit', class: 'button' }, t('event.usePass')),
    ),
  );
}

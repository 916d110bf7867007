/** @import { ComponentChildren } from 'preact' */
/** @import { GameList, Profile, Rival, Summary } from '../core/wire.js' */
import { h } from 'preact';
import { useState } from 'preact/hooks';
import { api } from '../core/api.js';
import { account } from '../core/profile.js';
import { listed, t } from '../core/text.js';
import {
  changeText,
  dateText,
  facts,
  levelName,
  outcomeText,
  ratingText,
  resultText,
  seatNames,
  termsText,
} from '../core/words.js';
import { Button, labelled, Select } from '../ui/controls.js';
import { Icon } from '../ui/icons.js';
import { download, Pending, useAnswer } from './fetching.js';

const SIZES = ['3x3', '4x4', '5x5', '6x6', '7x7', '8x8'];

/** @param {Rival} rival */
export const rivalKey = ({ handle, bot }) => handle ?? `bot:${bot}`;

/** @param {string} key */
export const rivalName = (key) => (key.startsWith('bot:') ? t('profile.bot', { level: levelName(key.slice(4)) }) : key);

/**
 * Returns the query by which games are filtered, and a function that changes one of its fields. It is kept
 * in the address, so that it survives a look at a game.
 * @returns {[query: URLSearchParams, change: (name: string, value: string) => void]}
 */
export function useFilter() {
  const [query, setQuery] = useState(new URLSearchParams(location.search));
  const change = (/** @type {string} */ name, /** @type {string} */ value) => {
    const next = new URLSearchParams(query);
    if (value) next.set(name, value);
    else next.delete(name);
    history.replaceState(history.state, '', location.pathname + (`${next}` && `?${next}`));
    setQuery(next);
  };
  return [query, change];
}

/** @param {{profile: Profile, query: URLSearchParams, onFilter: (name: string, value: string) => void}} props */
export function Games({ profile, query, onFilter }) {
  const route = `api/players/${profile.handle}`;
  /** @type {{data?: GameList, error?: unknown}} */
  const { data: first, error } = useAnswer(`${route}/games?${query}`);
  const [more, setMore] = useState(/** @type {GameList & {after?: GameList}} */ ({ games: [], next: '' }));
  const { games, next } = first && more.after === first ? more : (first ?? { games: [], next: '' });
  const showMore = async () => {
    /** @type {GameList} */
    const page = await api(`${route}/games?${query}&cursor=${encodeURIComponent(next)}`);
    setMore({ after: first, games: [...games, ...page.games], next: page.next });
  };

  /** @type {(name: string, label: string, values: (string | undefined)[], text: (value: string) => string) => ComponentChildren} */
  const filter = (name, label, values, text) => {
    const value = query.get(name) ?? '';
    const choices = [...new Set(['', ...values, value])].flatMap((one) =>
      one === undefined ? [] : [[one, one ? text(one) : t('profile.all')]],
    );
    return labelled(label, h(Select, { value, choices, onChoose: (chosen) => onFilter(name, chosen) }));
  };
  /** @type {Record<string, string>} */
  const words = {
    rated: t('profile.rated'),
    casual: t('profile.casual'),
    win: t('profile.wins'),
    draw: t('profile.draws'),
    loss: t('profile.losses'),
  };
  const opponents = [profile.headToHead && account.value?.handle, ...profile.rivals.map(rivalKey)];
  const sizes = [...SIZES, ...games.map(({ cols, rows }) => `${cols}x${rows}`)];
  const rows = games.map((game) => h(GameRow, { key: `${game.code}/${game.game}`, game, player: profile.player }));
  const records = () => download(`${route}/records?${query}`, `${profile.handle}-games.zip`);
  return h(
    'section',
    { id: 'games', class: 'card player-games' },
    h(
      'div',
      { class: 'card-title' },
      h('h2', null, t('profile.games')),
      games.length > 0 && h(Button, { kind: 'quiet', onClick: records }, t('profile.download')),
    ),
    h(
      'div',
      { class: 'filters' },
      filter('kind', t('profile.kind'), ['rated', 'casual'], (value) => words[value] ?? value),
      filter('result', t('profile.result'), ['win', 'draw', 'loss'], (value) => words[value] ?? value),
      filter('opponent', t('profile.opponent'), opponents, rivalName),
      filter('size', t('profile.size'), sizes, (value) => value.replace('x', '×')),
    ),
    !first && h(Pending, { error }),
    rows.length > 0 && h('ul', { class: 'rows' }, rows),
    first?.games.length === 0 && h('p', { class: 'pending' }, t(`${query}` ? 'profile.noMatch' : 'profile.noGames')),
    next && h(Button, { onClick: showMore }, t('profile.more')),
  );
}

/** @param {{game: Summary, player: string}} props */
function GameRow({ game, player }) {
  const { seats, winners = [], endedAt } = game;
  const names = seatNames(seats);
  const own = seats.flatMap((seat, i) => (seat.player === player ? [i] : []));
  const others = seats.flatMap((seat, i) =>
    i === own[0] ? [] : [seat.rating && game.rated ? `${names[i]} (${ratingText(seat)})` : names[i]],
  );
  const registered = seats.every((seat) => seat.handle); // A guest may have taken any name.
  const decided = own.length === 1 && winners.length > 0;
  const result = decided && (winners.includes(own[0]) ? (winners.length > 1 ? 'draw' : 'win') : 'loss');
  const change = seats[own[0]]?.ratingChange;
  return h(
    'li',
    null,
    h(
      'a',
      { href: `r/${game.code}/${game.game}`, class: result || undefined },
      h('i', { class: 'result-mark' }),
      h(
        'span',
        { class: 'who' },
        h(
          'span',
          { class: registered ? 'name registered' : 'name' },
          registered && h(Icon, { name: 'person' }),
          h('span', null, listed(others)),
        ),
        h('small', null, facts(outcomeText(game, player), ...resultText(game).notes, termsText(game))),
      ),
      h(
        'span',
        { class: 'when' },
        change !== undefined && h('b', null, changeText(change)),
        endedAt && h('small', null, dateText(endedAt)),
      ),
    ),
  );
}

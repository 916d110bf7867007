/** @import { QuickTerms } from '../core/api.js' */
/** @import { MyGames } from '../core/wire.js' */
import { h } from 'preact';
import { openRoom, useInfo } from '../core/api.js';
import { LADDER, LEVELS, rankOf } from '../core/ladder.js';
import { account } from '../core/profile.js';
import { t } from '../core/text.js';
import { levelName } from '../core/words.js';
import { Button } from '../ui/controls.js';
import { botText } from './choices.js';
import { UnratedNote } from './unrated-note.js';

/**
 * The twelve levels, each one click from a game. The one that suits the player stands out.
 * @param {{terms: QuickTerms, mine?: MyGames}} props
 */
export function BotCard({ terms, mine }) {
  const { level: rank, beaten } = mine?.suited ?? { level: rankOf('classic') };
  const { database } = useInfo();
  const buttons = LEVELS.map((level, i) =>
    h(
      Button,
      {
        kind: i + 1 === rank ? 'primary' : '',
        title: t('home.botRating', { bot: botText(level), rating: LADDER[i].rating }),
        onClick: () => openRoom({ ...terms, seats: ['open', ...Array(terms.seats - 1).fill(level)] }),
      },
      i + 1,
      LADDER[i].name && h('small', null, ' ', levelName(level)),
    ),
  );
  return h(
    'section',
    { class: 'card' },
    h(
      'div',
      { class: 'card-title' },
      h('h2', null, t('home.bot')),
      database && !account.value?.class && h('a', { href: 'programs' }, t('app.programs')),
    ),
    h(
      'p',
      { class: 'muted' },
      beaten ? t('home.beatLevel', { beaten, next: rank }) : t('home.suits', { number: rank }),
    ),
    h(UnratedNote, { terms }),
    h('div', { class: 'levels' }, buttons),
  );
}

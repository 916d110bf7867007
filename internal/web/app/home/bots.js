/** @import { Polled, QuickTerms } from '../core/api.js' */
/** @import { MyGames, WaitingProgram } from '../core/wire.js' */
import { h } from 'preact';
import { useState } from 'preact/hooks';
import { openRoom, useInfo, usePolled } from '../core/api.js';
import { offline } from '../core/device.js';
import { LADDER, LEVELS, rankOf } from '../core/ladder.js';
import { account } from '../core/profile.js';
import { t } from '../core/text.js';
import { facts, levelName } from '../core/words.js';
import { Button } from '../ui/controls.js';
import { botText } from './choices.js';
import { UnratedNote } from './unrated-note.js';

const PROGRAMS_POLL_MS = 10_000;

/**
 * The level that suits the player, one click from a game, and the others on request.
 * @param {{terms: QuickTerms, mine?: MyGames}} props
 */
export function BotCard({ terms, mine }) {
  const { level: rank, beaten } = mine?.suited ?? { level: rankOf('classic') };
  const { database } = useInfo();
  const [open, setOpen] = useState(false);
  const onToggle = (/** @type {Event} */ event) => setOpen(/** @type {HTMLDetailsElement} */ (event.target).open);
  const against = (/** @type {number} */ i) => ({
    title: t('home.botRating', { bot: botText(LEVELS[i]), rating: LADDER[i].rating }),
    onClick: () => openRoom({ ...terms, seats: ['open', ...Array(terms.seats - 1).fill(LEVELS[i])] }),
  });
  const buttons = LEVELS.map((level, i) =>
    h(
      Button,
      { kind: i + 1 === rank ? 'primary' : '', ...against(i) },
      i + 1,
      LADDER[i].name && h('small', null, ' ', levelName(level)),
    ),
  );
  const suited = facts(t('app.level', { number: rank }), LADDER[rank - 1].name && levelName(LEVELS[rank - 1]));
  return h(
    'section',
    { class: 'card' },
    h('h2', null, t('home.bot')),
    h(
      'p',
      { class: 'muted' },
      beaten ? t('home.beatLevel', { beaten, next: rank }) : t('home.suits', { number: rank }),
    ),
    h(Button, { kind: 'suited', ...against(rank - 1) }, suited),
    h(UnratedNote, { terms }),
    h(
      'details',
      { onToggle },
      h('summary', null, t('home.otherLevels')),
      h('div', { class: 'levels' }, buttons),
      open && database && !offline.value && !account.value?.class && h(ProgramsLink, null),
    ),
  );
}

/** Leads to other people's programs, while there are any. */
function ProgramsLink() {
  /** @type {Polled<{programs: WaitingProgram[]}>} */
  const { data } = usePolled('api/programs', PROGRAMS_POLL_MS);
  return data?.programs.length ? h('a', { class: 'button quiet', href: 'programs' }, t('app.programs')) : null;
}

/** @import { Polled } from '../core/api.js' */
/** @import { WaitingProgram } from '../core/wire.js' */
import { h } from 'preact';
import { usePolled } from '../core/api.js';
import { account } from '../core/profile.js';
import { useStore } from '../core/store.js';
import { rich, t } from '../core/text.js';
import { facts, ratingText, termsText } from '../core/words.js';
import { ChallengeButton } from '../ui/challenge-button.js';
import { Button } from '../ui/controls.js';
import { errorText } from '../ui/notices.js';
import { Page } from '../ui/page.js';
import { PlayerName } from '../ui/player-name.js';
import { send } from './challenges.js';
import { settingsFor } from './dialog.js';

const POLL_MS = 5000;

/** The programs that wait for challenges. Play asks for a game that each would accept: a rated one, if it can. */
export function ProgramsPage() {
  /** @type {Polled<{programs: WaitingProgram[]}>} */
  const { data, failed } = usePolled('api/programs', POLL_MS);
  const signedIn = useStore(account);
  const rows = (data?.programs ?? []).map(({ handle, rating, offer: usual, ratedOffer }) => {
    const offer = (signedIn && ratedOffer) || usual;
    const game = { ...settingsFor(offer), rated: offer ? offer.rated : Boolean(signedIn) };
    const rated = t('challenge.rating', {
      rating: ratingText({ rating: Math.round(rating.value), provisional: rating.provisional }),
    });
    const play = {
      kind: 'primary',
      'aria-label': t('challenge.playWho', { name: handle }),
      onClick: () => send(handle, game),
    };
    return h(
      'li',
      { key: handle },
      h(
        'span',
        { class: 'who' },
        h(PlayerName, { name: handle, handle }),
        h('small', null, facts(rated, termsText(game))),
      ),
      h(
        'div',
        { class: 'actions' },
        game.rated && !signedIn
          ? h('a', { class: 'button', href: 'signin?next=programs' }, t('challenge.signInToPlay'))
          : [
              h(ChallengeButton, { handle, program: true, terms: game, kind: 'quiet' }),
              h(Button, play, t('challenge.play')),
            ],
      ),
    );
  });
  return h(
    Page,
    { title: t('app.programs'), layout: 'challenges stack' },
    h('h1', null, t('app.programs')),
    h('p', { class: 'muted' }, t('challenge.programsLead')),
    failed && h('p', { class: 'advice', role: 'status' }, errorText(failed)),
    rows.length > 0 && h('ul', { class: 'card rivals' }, rows),
    data && rows.length === 0 && h('p', { class: 'card' }, t('challenge.noPrograms')),
    h('p', { class: 'muted' }, rich('challenge.ownProgram', { command: h('code', null, 'client bot --wait') })),
  );
}

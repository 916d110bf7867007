/** @import { Challenge } from '../core/wire.js' */
import { h } from 'preact';
import { useState } from 'preact/hooks';
import { rich, t } from '../core/text.js';
import { deadlineText, facts, ratingText, termsText } from '../core/words.js';
import { useLasting } from '../room/timers.js';
import { Button } from '../ui/controls.js';
import { Confirm } from '../ui/dialog.js';
import { IconButton } from '../ui/icons.js';
import { complain } from '../ui/notices.js';
import { PlayerName } from '../ui/player-name.js';
import { accept, block, decline, headlineKey, rivalOf, withdraw } from './challenges.js';

/** A card that has just appeared takes no click, which was meant for whatever it now covers. */
const SETTLE_MS = 500;

/** @type {Record<string, string | undefined>} */
const REASONS = {
  later: 'challenge.later',
  size: 'challenge.size',
  clock: 'challenge.clock',
  rated: 'challenge.rated',
  casual: 'challenge.casual',
  terms: 'challenge.terms',
};

/** @param {{challenge: Challenge, onHide?: () => void}} props */
export function ChallengeCard({ challenge, onHide }) {
  const { status, outgoing, from, to, game, first, reason = '', expiresAt, room } = challenge;
  const disabled = !useLasting(true, SETTLE_MS);
  const [blocking, setBlocking] = useState(false);
  const name = rivalOf(challenge);
  const pending = status === 'pending';
  const ownStart = (first === 'maker') === outgoing;
  const details = facts(
    challenge.program && t('room.seatProgram'),
    termsText(game),
    !game.clock && !game.days && t('app.noClock'),
    game.position && t('challenge.position'),
    first !== 'random' && t(ownStart ? 'challenge.youBegin' : 'challenge.theyBegin'),
    pending && expiresAt && deadlineText(expiresAt),
  );
  const rival = [
    h(PlayerName, { name, handle: outgoing ? to : from }),
    challenge.rating && [' ', h('small', null, ratingText(challenge))],
  ];
  const why = REASONS[reason];
  const buttons = outgoing
    ? h(Button, { disabled, onClick: () => withdraw(challenge) }, t('challenge.withdraw'))
    : [
        h(Button, { kind: 'primary', disabled, onClick: () => accept(challenge) }, t('challenge.accept')),
        h(Button, { disabled, onClick: () => decline(challenge) }, t('challenge.decline')),
        from && h(Button, { kind: 'quiet', disabled, onClick: () => setBlocking(true) }, t('challenge.block')),
      ];
  return h(
    'li',
    { class: 'challenge card' },
    h(
      'div',
      { class: 'card-title' },
      h('p', null, rich(headlineKey(challenge), { name: rival })),
      onHide && h(IconButton, { icon: 'close', label: t('challenge.hide'), onClick: onHide }),
    ),
    h('p', { class: 'muted' }, why ? t(why) : details),
    h(
      'div',
      { class: 'actions' },
      pending && buttons,
      room && h('a', { class: 'button primary', href: `r/${room}` }, t('challenge.goToGame')),
    ),
    blocking &&
      h(Confirm, {
        title: t('challenge.blockTitle', { name }),
        text: t('challenge.blockText'),
        action: t('challenge.block'),
        onConfirm: () => block(from, true).catch(complain),
        onClose: () => setBlocking(false),
      }),
  );
}

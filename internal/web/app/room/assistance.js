// Takebacks and hints, which only games that count for nothing have.
/** @import { Play } from '../board/position.js' */
/** @import { View } from './view.js' */
import { Fragment, h } from 'preact';
import { useEffect } from 'preact/hooks';
import { edgeShape } from '../board/drawing.js';
import { edgeText } from '../board/geometry.js';
import { t } from '../core/text.js';
import { Button } from '../ui/controls.js';
import { announce } from '../ui/notices.js';

/**
 * @param {View} view
 * @param {boolean} [cancel] withdraws or declines, instead of asking or agreeing
 */
const takeback = ({ room, session }, cancel) =>
  session.ask({ type: 'takeback', game: room.game, epoch: room.epoch ?? 0, cancel });

/** @param {{view: View, plays: Play[]}} props */
export function AssistanceButtons({ view, plays }) {
  const { room, session, mine, active, player, queue, link } = view;
  if (room.rated || room.tournament) return null;
  const others = room.seats.filter((seat) => seat.player && seat.player !== player);
  const alone = others.every((seat) => seat.resigned || seat.left);
  const settled = queue.length === 0 && link === 'up';
  const moved = plays.slice(room.inherited).some(({ seat }) => mine.includes(seat));
  const asked = room.seats.some((seat) => seat.takeback);
  const hint = () => session.ask({ type: 'hint', game: room.game, ply: room.moves.length, epoch: room.epoch ?? 0 });
  return h(
    Fragment,
    null,
    h(
      Button,
      { kind: 'quiet', disabled: !settled || !moved || asked, onClick: () => takeback(view) },
      t(alone ? 'room.takeBack' : 'room.askTakeback'),
    ),
    others.length === 0 &&
      h(Button, { kind: 'quiet', disabled: !settled || !active.includes(room.turn), onClick: hint }, t('room.hint')),
  );
}

/**
 * A takeback that waits for someone's consent.
 * @param {{view: View}} props
 */
export function TakebackRequest({ view }) {
  const { room, active } = view;
  const names = view.names.filter((_, i) => room.seats[i].takeback);
  if (names.length === 0) return null;
  const agreed = active.some((seat) => room.seats[seat].takeback);
  const cancel = h(Button, { onClick: () => takeback(view, true) }, t(agreed ? 'room.withdraw' : 'room.decline'));
  return h(
    'div',
    { class: 'advice' },
    h('p', null, agreed ? t('room.takebackAsked') : t('room.asksTakeback', { names, count: names.length })),
    active.length > 0 &&
      h(
        'div',
        { class: 'actions' },
        !agreed && h(Button, { kind: 'primary', onClick: () => takeback(view) }, t('room.allow')),
        cancel,
      ),
  );
}

/**
 * The hint's edge, for the board's overlay.
 * @param {{view: View}} props
 */
export function HintMark({ view: { room, hint } }) {
  useEffect(() => {
    if (hint !== null) announce(t('room.hintIs', { edge: edgeText(room, hint) }));
  }, [hint]);
  return hint === null ? null : h('rect', { class: 'hinted', 'data-hint': hint, ...edgeShape(room, hint) });
}

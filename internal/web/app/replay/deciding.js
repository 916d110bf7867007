/** @import { Replay } from './page.js' */
/** @import { Review } from './review.js' */
import { h } from 'preact';
import { t } from '../core/text.js';
import { Button } from '../ui/controls.js';
import { notablePlies, swingAt } from './review.js';
import { damageText, marginText } from './wording.js';

/**
 * Lists the moves that mattered most, and says how far the review has got.
 * @param {{replay: Replay, review: Review, askAgain: () => void}} props
 */
export function Deciding({ replay, review, askAgain }) {
  const { names, last } = replay;
  const items = notablePlies(review).map((ply, i) => {
    const [before, after] = swingAt(review, ply).map((margin) => marginText(names, margin));
    return h(
      'li',
      { key: ply },
      h(
        'button',
        { type: 'button', 'aria-current': ply === replay.ply, 'data-ply': ply, onClick: () => replay.show(ply) },
        h('b', { class: 'turning', 'aria-hidden': true }, i + 1),
        h(
          'span',
          { class: 'who' },
          h(
            'span',
            null,
            h('b', null, t('replay.moveNumber', { move: ply + 1 })),
            ' ',
            damageText(replay, review, ply),
          ),
          review.proofs.has(ply) && h('small', null, t('replay.swing', { before, after })),
        ),
      ),
    );
  });
  const count = Math.max(review.proofs.size - 1, 0);
  const part = count === 0 ? t('replay.noneProved') : t('replay.someProved', { proved: count, last });
  const reach = count === last ? t('replay.allProved') : part;
  return h(
    'section',
    { class: 'card deciding', 'aria-busy': !review.done && !review.failure },
    h('h2', null, t('replay.decidingTitle')),
    items.length > 0 && h('ol', null, items),
    review.done && count > 0 && items.length === 0 && h('p', null, t('replay.noMistake')),
    h('p', { class: 'muted' }, review.failure || (review.done ? reach : t('replay.working', { count }))),
    review.failure && h(Button, { onClick: askAgain }, t('replay.askAgain')),
  );
}

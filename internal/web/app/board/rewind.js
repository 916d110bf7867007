import { h } from 'preact';
import { t } from '../core/text.js';
import { IconButton } from '../ui/icons.js';
import { announce } from '../ui/notices.js';
import { clamp } from './geometry.js';
import { useKeys } from './keys.js';

/**
 * Lets a spectator step back through a game, by button or arrow key, while it goes on.
 * @param {{ply: number | null, live: number, onStep: (ply: number | null) => void}} props a ply of null is live
 */
export function Rewind({ ply, live, onStep }) {
  const shown = ply ?? live;
  const to = (/** @type {number} */ target) => () => {
    const past = target >= live ? null : clamp(target, 0, live);
    onStep(past);
    announce(past === null ? t('board.nowLive') : t('board.rewoundTo', { ply: past, last: live }));
  };
  useKeys({ arrowleft: to(shown - 1), arrowright: to(shown + 1), home: to(0), end: to(live) });
  // The label and the button share one cell and both always take up room, so the row never shifts.
  return h(
    'div',
    { class: `actions rewind${ply === null ? '' : ' rewound'}` },
    h(IconButton, { icon: 'first', label: t('board.firstMove'), onClick: to(0) }),
    h(IconButton, { icon: 'back', label: t('board.stepBack'), onClick: to(shown - 1) }),
    h(IconButton, { icon: 'forward', label: t('board.stepForward'), onClick: to(shown + 1) }),
    h(
      'div',
      { class: 'liveness' },
      h('span', { class: 'pill live' }, t('board.live')),
      h('button', { type: 'button', class: 'button primary', onClick: to(live) }, t('board.backToLive')),
    ),
  );
}

/** @import { Puzzle } from '../core/wire.js' */
import { h } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { positionAt } from '../board/position.js';
import { Thumbnail } from '../board/thumbnail.js';
import { api } from '../core/api.js';
import { useStore } from '../core/store.js';
import { t } from '../core/text.js';
import { progress } from './progress.js';

/** Today's puzzle as a picture, stamped once it is solved. */
export function DailyPicture() {
  const [daily, setDaily] = useState(/** @type {Puzzle | null} */ (null));
  // Without its picture the card still leads to the puzzle, whose page says what is wrong.
  useEffect(() => void api('api/puzzles/daily').then(setDaily, () => {}), []);
  const { solved } = useStore(progress);
  if (!daily) return null;
  // Swapping who began puts the solver in seat 0, as on the puzzle's page.
  const position = positionAt({ ...daily, seats: [0, 1], first: daily.board.turn });
  return [
    h(Thumbnail, { position, label: t('home.dailyPicture') }),
    solved.includes(daily.id) && h('b', { class: 'stamp' }, t('home.dailySolved')),
  ];
}

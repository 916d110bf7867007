/** @import { Puzzle } from './types.js' */
import { h } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { positionAt } from '../board/position.js';
import { Thumbnail } from '../board/thumbnail.js';
import { api } from '../core/api.js';
import { useStore } from '../core/store.js';
import { t } from '../core/text.js';
import { progress } from './progress.js';
import { fromMoversSide, gameOf } from './variation.js';

export const needs = { text: ['discover'], styles: ['learn/cards.css'] };

/** The home page's way into the daily puzzle, the lessons and the analysis board. */
export function LearnCards() {
  const [daily, setDaily] = useState(/** @type {Puzzle | null} */ (null));
  // Without its picture the card still leads to the puzzle, whose page says what is wrong.
  useEffect(() => void api('api/puzzles/daily').then(setDaily, () => {}), []);
  const { solved, exercises } = useStore(progress);
  const done = daily !== null && solved.includes(daily.id);
  /** @type {(title: string, text: string, href: string, action: string) => import('preact').ComponentChildren} */
  const words = (title, text, href, action) =>
    h(
      'div',
      { class: 'words' },
      h('h2', null, title),
      h('p', { class: 'muted' }, text),
      h('a', { class: 'button', href }, action),
    );
  const position = daily && positionAt(gameOf(fromMoversSide(daily.board)));
  const learn = exercises.length > 0 ? t('discover.continue') : t('discover.begin');
  return h(
    'div',
    { class: 'ways discover' },
    h(
      'section',
      { class: 'card daily' },
      h('div', { class: 'picture' }, position && h(Thumbnail, { position, label: t('discover.dailyPicture') })),
      done
        ? words(t('discover.dailyTitle'), t('discover.dailySolved'), 'puzzles', t('discover.morePuzzles'))
        : words(t('discover.dailyTitle'), t('discover.daily'), 'puzzles/daily', t('discover.solve')),
    ),
    h('section', { class: 'card' }, words(t('discover.lessonsTitle'), t('discover.lessons'), 'learn', learn)),
    h(
      'section',
      { class: 'card' },
      words(t('discover.analysisTitle'), t('discover.analysis'), 'analysis', t('discover.analyse')),
    ),
  );
}

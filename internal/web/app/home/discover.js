import { h } from 'preact';
import { lazy } from '../core/load.js';
import { t } from '../core/text.js';

const DailyPicture = lazy(() => import('../learn/daily.js'), 'DailyPicture');

/** The ways into the daily puzzle, the lessons and the analysis board. Nothing moves as the picture arrives. */
export function Discover() {
  /** @type {(title: string, text: string, href: string, action: string) => import('preact').ComponentChildren} */
  const words = (title, text, href, action) =>
    h(
      'div',
      { class: 'words' },
      h('h2', null, title),
      h('p', { class: 'muted' }, text),
      h('a', { class: 'button', href }, action),
    );
  return h(
    'div',
    { class: 'ways discover' },
    h(
      'section',
      { class: 'card daily' },
      h('div', { class: 'picture' }, h(DailyPicture, null)),
      words(t('home.daily'), t('home.dailyHint'), 'puzzles/daily', t('home.solve')),
    ),
    h('section', { class: 'card' }, words(t('home.lessons'), t('home.lessonsHint'), 'learn', t('home.takeLesson'))),
    h('section', { class: 'card' }, words(t('home.analysis'), t('home.analysisHint'), 'analysis', t('home.analyse'))),
  );
}

// An account's commonest kinds of mistake, and its own positions to try again.
/** @import { MistakeKind, Mistakes, OwnMistake } from '../core/wire.js' */
import { h } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { useAnswer } from '../account/fetching.js';
import { edgeText } from '../board/geometry.js';
import { account } from '../core/profile.js';
import { navigate } from '../core/router.js';
import { useStore } from '../core/store.js';
import { t } from '../core/text.js';
import { sentenceText } from '../replay/wording.js';
import { Notice, Page } from '../ui/page.js';
import { chosenTheme, LessonLink } from './course.js';
import { ExerciseView } from './exercise.js';
import { Loading, Stepper, StudyLinks, useSeries } from './parts.js';
import 'texts:habits';
import './habits.css';

const PENDING_MS = 2000;

/** @param {{kind?: string}} props */
export function HabitsPage({ kind }) {
  if (useStore(account)) return h(Habits, { kind });
  const signIn = h('a', { class: 'button primary', href: 'signin' }, t('habits.signIn'));
  return h(Notice, { title: t('habits.title'), text: t('habits.forAccounts') }, signIn);
}

/** @param {{kind?: string}} props */
function Habits({ kind }) {
  /** @type {{data?: Mistakes, error?: unknown, reload: () => void}} */
  const { data, error, reload } = useAnswer('api/me/mistakes');
  useEffect(() => {
    if (!data?.pending || kind) return;
    const timer = setTimeout(reload, PENDING_MS);
    return () => clearTimeout(timer);
  }, [data]);
  if (!data) return h(Loading, { error, retry: reload });
  const chosen = data.kinds.find((each) => each.kind === kind);
  if (chosen?.positions) return h(TryAgain, { kind: chosen, positions: chosen.positions });

  const cards = data.kinds.map((each) => h(KindCard, { key: each.kind, kind: each, most: data.kinds[0].count }));
  return h(
    Page,
    { title: t('habits.title'), layout: 'course' },
    h(
      'div',
      { class: 'stack' },
      h('h1', null, t('habits.title')),
      data.games > 0 && h('p', { class: 'lead' }, t('habits.from', { count: data.games })),
      data.pending > 0 && h('p', { class: 'muted', role: 'status' }, t('habits.pending')),
      data.pending + cards.length === 0 && h('p', null, data.games > 0 ? t('habits.none') : t('habits.noGames')),
    ),
    cards.length > 0 && h('ol', { class: 'habits' }, cards),
    h(StudyLinks, null),
  );
}

/** @param {{kind: MistakeKind, most: number}} props most is the count of the commonest kind */
function KindCard({ kind: { kind, title, rule, lesson, theme, count, trend }, most }) {
  const trends = { better: t('habits.better'), same: t('habits.same'), worse: t('habits.worse') };
  return h(
    'li',
    { class: 'card', 'data-kind': kind },
    h('h2', null, sentenceText(title)),
    h('div', { class: 'shares' }, h('i', { style: { width: `${(100 * count) / most}%` } })),
    h(
      'p',
      { class: 'tally' },
      h('b', null, t('habits.times', { count })),
      trend && h('span', { class: trend }, trends[trend]),
    ),
    h('p', null, sentenceText(rule)),
    h(LessonLink, { id: lesson }),
    h('a', { href: 'puzzles', onClick: () => chosenTheme.set(theme) }, t('study.practiseTheme')),
    h('a', { class: 'button', href: `mistakes/${kind}` }, t('habits.tryAgain')),
  );
}

/** @param {{kind: MistakeKind, positions: OwnMistake[]}} props */
function TryAgain({ kind, positions }) {
  const [solved, setSolved] = useState(positions.map(() => false));
  const [current, choose] = useSeries(0);
  const exercise = positions[current];
  const { board, goal, code, game, ply, played } = exercise;
  const title = sentenceText(kind.title);
  return h(
    Page,
    { title, layout: 'study' },
    h(
      'div',
      { class: 'stack tight' },
      h('p', { class: 'eyebrow' }, t('study.myMistakes')),
      h('h1', null, title),
      h('p', null, t('habits.youDrew')),
      h('p', { class: 'unseen' }, edgeText(board, played)),
    ),
    h(Stepper, { solved, current, onChoose: choose }),
    h(ExerciseView, {
      key: current,
      exercise,
      avoid: played,
      prompt: goal === 'win' ? t('study.findWin') : t('study.findBest'),
      clue: sentenceText(kind.rule),
      success: t('study.mistakeMended'),
      tellsScore: true,
      next:
        current + 1 < positions.length
          ? { label: t('study.nextPosition'), go: () => choose(current + 1) }
          : { label: t('study.finishCourse'), go: () => navigate('mistakes') },
      onSolved: () => setSolved(solved.with(current, true)),
      afterword: h('a', { href: `r/${code}/${game}#${ply}` }, t('habits.seeGame')),
    }),
    h(StudyLinks, null),
  );
}

// The course: its list of lessons, and each lesson.
/** @import { Progress } from './progress.js' */
/** @import { Lesson } from '../core/wire.js' */
import { h } from 'preact';
import { positionAt } from '../board/position.js';
import { Thumbnail } from '../board/thumbnail.js';
import { navigate } from '../core/router.js';
import { useStore } from '../core/store.js';
import { t } from '../core/text.js';
import { sentenceText } from '../replay/wording.js';
import { Notice, Page } from '../ui/page.js';
import { chosenTheme, loadCourse, useCourse } from './course.js';
import { ExerciseView } from './exercise.js';
import { Loading, Stars, Stepper, StudyLinks, useLoaded, useSeries } from './parts.js';
import { hasSolved, progress, progressLoaded, progressTrouble, recordExercise } from './progress.js';
import { ProgressNote } from './progress-note.js';
import { fromMoversSide, gameOf } from './variation.js';

/** The lessons before this one have not said what a chain is, so they outline none. */
const FIRST_WITH_CHAINS = 2;

/**
 * @param {Progress} of
 * @param {Lesson} lesson
 */
const solvedIn = (of, { id, exercises }) => exercises.map((_, index) => hasSolved(of, id, index));

/** @param {{lesson?: string}} props */
export function LessonsPage({ lesson }) {
  const { lessons, error } = useCourse();
  const ready = useLoaded(() => progressLoaded().then(() => true)).data;
  if (!lessons || !ready) return h(Loading, { error, retry: loadCourse });
  if (!lesson) return h(Course, { lessons });
  const index = lessons.findIndex(({ id }) => id === lesson.toLowerCase());
  if (index >= 0) return h(LessonView, { lessons, index });
  const back = h('a', { class: 'button primary', href: 'learn' }, t('study.allLessons'));
  return h(Notice, { title: t('study.noSuchLesson') }, back);
}

/** @param {{lessons: Lesson[]}} props */
function Course({ lessons }) {
  const mine = useStore(progress);
  const known = useStore(progressTrouble) !== 'unloaded';
  const done = lessons.map((lesson) => solvedIn(mine, lesson).every(Boolean));
  const next = lessons[done.indexOf(false)];
  const begin = mine.exercises.length > 0 ? t('study.continue') : t('study.begin');
  const cards = lessons.map((lesson, index) => {
    const solved = solvedIn(mine, lesson);
    const position = positionAt(gameOf(fromMoversSide(lesson.exercises[0].board)));
    return h(
      'li',
      null,
      h(
        'a',
        {
          class: `card lesson-card${done[index] ? ' done' : ''}${lesson === next ? ' next' : ''}`,
          href: `learn/${lesson.id}`,
        },
        h('div', { class: 'picture', 'aria-hidden': true }, h(Thumbnail, { position, label: '' })),
        h(
          'div',
          { class: 'stack tight' },
          h('small', null, t('study.lessonNumber', { number: index + 1 })),
          h('h2', null, sentenceText(lesson.title)),
          known && h(Stars, { solved }),
        ),
      ),
    );
  });
  return h(
    Page,
    { title: t('study.learn'), layout: 'course' },
    h(
      'div',
      { class: 'stack' },
      h('h1', null, t('study.courseTitle')),
      h('p', { class: 'lead' }, next ? t('study.courseIntro') : t('study.courseDone')),
      h(
        'div',
        { class: 'actions' },
        h(
          'a',
          { class: 'button primary', href: next ? `learn/${next.id}` : 'puzzles' },
          next ? begin : t('study.toPuzzles'),
        ),
        known &&
          h(
            'span',
            { class: 'muted' },
            t('study.lessonsDone', { done: done.filter(Boolean).length, count: lessons.length }),
          ),
      ),
    ),
    h(ProgressNote, null),
    h('ol', { class: 'lesson-cards' }, cards),
    h(StudyLinks, null),
  );
}

/** On a smaller screen, a lesson's text would push its task or its board out of sight. */
const ROOM_FOR_TEXT = '(min-width: 900px) and (min-height: 600px)';

/** @param {{lessons: Lesson[], index: number}} props */
function LessonView({ lessons, index }) {
  const [lesson, following] = [lessons[index], lessons[index + 1]];
  const solved = solvedIn(useStore(progress), lesson);
  const [current, choose] = useSeries(Math.max(solved.indexOf(false), 0));
  const exercise = lesson.exercises[current];
  const onward = following
    ? { label: t('study.nextLesson'), go: () => navigate(`learn/${following.id}`) }
    : { label: t('study.finishCourse'), go: () => navigate('learn') };
  const title = sentenceText(lesson.title);
  return h(
    Page,
    { title, layout: 'study' },
    h(
      'div',
      { class: 'stack lesson-intro' },
      h('h1', null, title),
      h(
        'details',
        { open: matchMedia(ROOM_FOR_TEXT).matches },
        h('summary', null, t('study.readLesson', { number: index + 1, all: lessons.length })),
        h(
          'div',
          { class: 'stack tight' },
          lesson.text.map((paragraph) => h('p', null, sentenceText(paragraph))),
        ),
      ),
      h(ProgressNote, null),
    ),
    h(Stepper, { solved, current, onChoose: choose }),
    h(ExerciseView, {
      key: current,
      exercise,
      prompt: sentenceText(exercise.prompt),
      success: sentenceText(exercise.success),
      chains: index >= FIRST_WITH_CHAINS,
      next: current + 1 < solved.length ? { label: t('study.nextPosition'), go: () => choose(current + 1) } : onward,
      onSolved: () => recordExercise(lesson.id, current),
      afterword: current + 1 === solved.length && h(LessonEnd, { lesson, solved }),
    }),
    h(StudyLinks, null),
  );
}

/** @param {{lesson: Lesson, solved: boolean[]}} props */
function LessonEnd({ lesson, solved }) {
  const practise = { href: 'puzzles', onClick: () => chosenTheme.set(lesson.id) };
  return h(
    'div',
    { class: 'lesson-end' },
    h(Stars, { solved }),
    solved.every(Boolean) && h('b', null, t('study.lessonDone')),
    lesson.puzzles > 0 && h('a', practise, t('study.practiseTheme')),
  );
}

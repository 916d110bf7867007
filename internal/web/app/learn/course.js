/** @import { Lesson } from '../core/wire.js' */
import { h } from 'preact';
import { useEffect } from 'preact/hooks';
import { api } from '../core/api.js';
import { Store, useStore } from '../core/store.js';
import { t } from '../core/text.js';
import { sentenceText } from '../replay/wording.js';

const course = new Store(/** @type {{lessons?: Lesson[], error?: unknown, asking?: boolean}} */ ({}));

/** The lesson that the next puzzle is to be about, or '' for any. */
export const chosenTheme = new Store('');

/** Fetches the lessons, unless they are here or on their way. */
export function loadCourse() {
  if (course.value.lessons || course.value.asking) return;
  course.set({ asking: true });
  api('api/lessons').then(
    (answer) => course.set(answer),
    (error) => course.set({ error }),
  );
}

export function useCourse() {
  useEffect(loadCourse, []);
  return useStore(course);
}

/**
 * Returns a lesson's title, which is also the name of a theme of puzzles, or '' until it is known.
 * @param {string} id
 */
export function useLessonTitle(id) {
  const lesson = useCourse().lessons?.find((each) => each.id === id);
  return lesson ? sentenceText(lesson.title) : '';
}

/** @param {{id: string}} props */
export function LessonLink({ id }) {
  const title = useLessonTitle(id);
  return title && h('a', { class: 'lesson-link', href: `learn/${id}` }, t('replay.lessonLink', { title }));
}

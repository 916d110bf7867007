import { h } from 'preact';
import { useState } from 'preact/hooks';
import { AccountForm, Field } from '../account/forms.js';
import { api } from '../core/api.js';
import { LEVELS } from '../core/ladder.js';
import { said, t } from '../core/text.js';
import { levelName } from '../core/words.js';
import { useCourse } from '../learn/course.js';
import { labelled, Segments, Select } from '../ui/controls.js';
import { Dialog } from '../ui/dialog.js';
import { dayOf, endOf } from './parts.js';

const WEEK_MS = 7 * 24 * 60 * 60_000;

/**
 * Sets a class a task.
 * @param {{route: string, reload: () => void, onClose: () => void}} props route is the class's
 */
export function TaskDialog({ route, reload, onClose }) {
  const { lessons = [] } = useCourse();
  const [{ kind, chosen }, setTask] = useState({ kind: 'lesson', chosen: '' });
  const titled = (/** @type {typeof lessons} */ some) =>
    some.map(({ id, title }) => [id, said(title.phrase, title.text)]);
  /** @type {Record<string, [label: string, choices: string[][]]>} */
  const subjects = {
    lesson: [t('group.lesson'), titled(lessons)],
    puzzles: [t('group.theme'), [['', t('group.anyTheme')], ...titled(lessons.filter(({ puzzles }) => puzzles > 0))]],
    level: [t('group.level'), LEVELS.map((level) => [level, levelName(level)])],
  };
  const [label, choices] = subjects[kind];
  const subject = chosen || (choices[0]?.[0] ?? '');
  const onSubmit = async (/** @type {Record<string, string>} */ { count, due }) => {
    await api(`${route}/assignments`, { kind, subject, count: Number(count ?? 0), due: endOf(due) });
    onClose();
    reload();
  };
  const kinds = [
    ['lesson', t('group.lesson')],
    ['puzzles', t('app.puzzles')],
    ['level', t('group.level')],
  ];
  const due = { name: 'due', type: 'date', min: dayOf(Date.now()), defaultValue: dayOf(Date.now() + WEEK_MS) };
  return h(
    Dialog,
    { title: t('group.setTask'), onClose },
    h(
      AccountForm,
      { action: t('group.setTask'), onSubmit },
      h(Segments, {
        label: t('group.task'),
        value: kind,
        choices: kinds,
        onChoose: (kind) => setTask({ kind, chosen: '' }),
      }),
      labelled(label, h(Select, { value: subject, choices, onChoose: (chosen) => setTask({ kind, chosen }) })),
      kind === 'level' && h('small', null, t('group.levelHint')),
      kind === 'puzzles' &&
        h(Field, { label: t('group.howMany'), name: 'count', type: 'number', min: 1, max: 50, defaultValue: 5 }),
      h(Field, { label: t('group.dueField'), ...due }),
    ),
  );
}

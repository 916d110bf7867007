// A teacher's part of a class's page: the grid of pupils against tasks, and the commonest mistakes.
/** @import { Polled } from '../core/api.js' */
/** @import { Assignment, ClassMistakes, ClassProgress, MistakeKind, Pupil, PupilList, PupilProgress } from '../core/wire.js' */
/** @import { GroupProps } from './page.js' */
import { h } from 'preact';
import { useState } from 'preact/hooks';
import { download, Pending } from '../account/fetching.js';
import { api, useLink, usePolled } from '../core/api.js';
import { said, t } from '../core/text.js';
import { LessonLink } from '../learn/course.js';
import { Button } from '../ui/controls.js';
import { Confirm, Dialog } from '../ui/dialog.js';
import { complain } from '../ui/notices.js';
import { dueText, isOverdue, OnlineMark, Section, taskText } from './parts.js';
import { PupilDialog, RegisterForm } from './pupils.js';
import { TaskDialog } from './task.js';

const POLL_MS = 3000;
const MISTAKES_POLL_MS = 30_000;
const MOST_MISTAKES = 5;

/** @param {GroupProps & {onCards: (pupils: Pupil[]) => void}} props */
export function Classroom({ group, reload, onCards }) {
  const route = `api/groups/${group.code}`;
  /** @type {Polled<ClassProgress>} */
  const { data, failed } = usePolled(`${route}/progress`, POLL_MS, group);
  const [open, setOpen] = useState(''); // 'register', 'task', or the id of a pupil or an assignment
  const page = useLink('card').href;
  if (!data) return h(Pending, { error: failed });

  const register = h(RegisterForm, { route, page, onCards });
  if (data.pupils.length === 0) return h(Section, { title: t('group.addPupils') }, register);

  const onClose = () => setOpen('');
  const pupil = data.pupils.find(({ player }) => player === open);
  const assignment = data.assignments.find(({ id }) => id === open);
  const print = async () => onCards(/** @type {PupilList} */ (await api(`${route}/cards`, { page })).pupils);
  const save = () => download(`${route}/progress.csv`, `${group.code}-progress.csv`);
  return [
    h(
      Section,
      { title: t('group.pupils'), beside: h(Button, { kind: 'quiet', onClick: save }, t('group.csv')) },
      h(
        'div',
        { class: 'actions' },
        h(Button, { kind: 'primary', onClick: () => setOpen('task') }, t('group.setTask')),
        h('a', { class: 'button', href: `t/new?group=${group.code}` }, t('event.new')),
        h(Button, { onClick: () => setOpen('register') }, t('group.addPupils')),
        h(Button, { onClick: print }, t('group.printCards')),
      ),
      h(Grid, { ...data, onChoose: setOpen }),
    ),
    h(Mistakes, { route }),
    open === 'register' && h(Dialog, { title: t('group.addPupils'), onClose }, register),
    open === 'task' && h(TaskDialog, { route, reload, onClose }),
    pupil && h(PupilDialog, { route, page, pupil, reload, onCards, onClose }),
    assignment &&
      h(Confirm, {
        title: taskText(assignment),
        text: t('group.dropTaskText'),
        action: t('group.remove'),
        onConfirm: () => api(`${route}/assignments/${assignment.id}`, undefined, 'DELETE').then(reload, complain),
        onClose,
      }),
  ];
}

/** @param {ClassProgress & {onChoose: (id: string) => void}} props */
function Grid({ assignments, pupils, onChoose }) {
  const heading = (/** @type {Assignment} */ task, /** @type {number} */ i) => {
    const finished = pupils.filter(({ done }) => done[i] === task.count).length;
    return h(
      'th',
      { key: task.id, scope: 'col' },
      h(
        'button',
        { type: 'button', onClick: () => onChoose(task.id) },
        taskText(task),
        h('small', null, dueText(task.due)),
        h('small', null, t('group.doneBy', { done: finished, all: pupils.length })),
      ),
    );
  };
  const row = (/** @type {PupilProgress} */ pupil) =>
    h(
      'tr',
      { key: pupil.player },
      h(
        'th',
        { scope: 'row' },
        h(
          'button',
          { type: 'button', onClick: () => onChoose(pupil.player) },
          h('span', null, h(OnlineMark, { member: pupil }), h('bdi', null, pupil.name)),
          h('small', null, pupil.handle),
        ),
      ),
      assignments.map((task, i) => cell(task, pupil.done[i])),
    );
  const head = h('tr', null, h('th', { scope: 'col' }, t('event.name')), assignments.map(heading));
  return h('div', { class: 'class-grid' }, h('table', null, h('thead', null, head), h('tbody', null, pupils.map(row))));
}

/**
 * @param {Assignment} task
 * @param {number} done
 */
function cell(task, done) {
  if (done === task.count) return h('td', { key: task.id, class: 'done' }, t('group.done'));
  const late = isOverdue(task);
  const steps = h('bdi', null, `${done}/${task.count}`);
  return h('td', { key: task.id, class: late ? 'late' : '' }, steps, late && h('small', null, t('group.late')));
}

/** @param {{route: string}} props */
function Mistakes({ route }) {
  /** @type {Polled<ClassMistakes>} */
  const { data } = usePolled(`${route}/mistakes`, MISTAKES_POLL_MS);
  const lines = data?.mistakes.slice(0, MOST_MISTAKES).map(mistakeLine) ?? [];
  return lines.length > 0 ? h(Section, { title: t('group.mistakes') }, h('ul', { class: 'members' }, lines)) : null;
}

/** @param {MistakeKind} mistake */
function mistakeLine({ kind, title, rule, lesson, count, players = 0 }) {
  return h(
    'li',
    { key: kind },
    h(
      'span',
      { class: 'who' },
      h('b', null, said(title.phrase, title.text)),
      h('span', null, said(rule.phrase, rule.text)),
      h('small', null, t('group.mistakeCount', { times: count, pupils: players })),
      lesson && h(LessonLink, { id: lesson }),
    ),
  );
}

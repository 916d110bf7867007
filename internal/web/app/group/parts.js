// What the pages of groups have in common.
/** @import { ComponentChildren } from 'preact' */
/** @import { Assignment, GroupSummary, Member } from '../core/wire.js' */
import { h } from 'preact';
import { locale, said, t } from '../core/text.js';
import { facts, levelName } from '../core/words.js';
import 'texts:group,event,lessons,signin,profile';
import '../account/account.css';
import '../tournament/tournament.css';
import './group.css';

/**
 * A card under a heading, with a control beside that.
 * @param {{title: string, beside?: ComponentChildren, children?: ComponentChildren}} props
 */
export function Section({ title, beside, children }) {
  return h('section', { class: 'card' }, h('div', { class: 'card-title' }, h('h2', null, title), beside), children);
}

/** @param {Pick<GroupSummary, 'kind' | 'role'>} group */
export function roleText({ kind, role }) {
  /** @type {Record<string, string>} */
  const texts = {
    leader: kind === 'class' ? t('group.teacher') : t('group.leader'),
    applicant: t('group.waiting'),
    invited: t('group.invited'),
    removed: t('group.removed'),
  };
  return texts[role ?? ''] ?? '';
}

/** @param {GroupSummary} group */
export const kindText = (group) => facts(group.kind === 'class' ? t('group.class') : t('group.club'), roleText(group));

/** @param {{member: Member}} props */
export function OnlineMark({ member }) {
  return member.online ? h('span', { class: 'online-mark', role: 'img', 'aria-label': t('group.online') }) : null;
}

/** @param {Assignment} assignment */
export function taskText({ kind, subject, count = 0, title }) {
  const name = said(title, subject);
  if (kind === 'lesson') return t('group.lessonTask', { title: name });
  if (kind === 'level') return t('group.levelTask', { level: levelName(subject) });
  return facts(t('group.puzzlesTask', { count }), name);
}

/** @param {string} due */
export const dueText = (due) =>
  t('group.due', {
    date: new Date(due).toLocaleDateString(locale, { weekday: 'short', day: 'numeric', month: 'short' }),
  });

/** @param {Assignment} assignment */
export const isOverdue = ({ due }) => Date.parse(due) < Date.now();

/**
 * Returns the day of a moment on this device, as a date field takes it.
 * @param {number} moment
 */
export const dayOf = (moment) =>
  new Date(moment - new Date(moment).getTimezoneOffset() * 60_000).toISOString().slice(0, 10);

/** @param {string} day */
export const startOf = (day) => new Date(`${day}T00:00:00`).toISOString();

/** @param {string} day */
export const endOf = (day) => new Date(`${day}T23:59:59`).toISOString();

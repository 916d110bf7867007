// What the pages for learning have in common.
/** @import { Position } from '../board/position.js' */
import { h } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { Refusal } from '../core/api.js';
import { account } from '../core/profile.js';
import { useStore } from '../core/store.js';
import { t } from '../core/text.js';
import { Badge, Button } from '../ui/controls.js';
import { errorText } from '../ui/notices.js';
import { Notice, Page } from '../ui/page.js';
import 'texts:study,progress,replay,importing,lessons,review,coach,records';
import '../replay/replay.css';
import '../replay/marks.css';
import '../replay/import.css';
import './study.css';

/**
 * Loads something once for a component.
 * @template T
 * @param {() => Promise<T>} fetchIt
 * @returns {{data?: T, error?: unknown, retry: () => void}}
 */
export function useLoaded(fetchIt) {
  const [state, setState] = useState({});
  const retry = () =>
    void fetchIt().then(
      (data) => setState({ data }),
      (error) => setState({ error }),
    );
  useEffect(retry, []);
  return { ...state, retry };
}

/**
 * The page while its content is on its way, or after that has failed.
 * @param {{error?: unknown, retry: () => void}} props
 */
export function Loading({ error, retry }) {
  if (!error) return h(Page, { layout: 'notice' });
  const missing = error instanceof Refusal && error.code === 'not_found';
  return h(
    Notice,
    { title: missing ? t('study.notFound') : t('app.notLoadedTitle'), text: errorText(error) },
    missing
      ? h('a', { class: 'button primary', href: 'learn' }, t('study.allLessons'))
      : h(Button, { kind: 'primary', onClick: retry }, t('app.tryAgain')),
  );
}

/** @param {{position: Position, names: string[]}} props */
export function Scores({ position, names }) {
  const players = names.map((name, seat) =>
    h(
      'li',
      { class: `player seat-${seat}`, 'aria-current': position.turn === seat },
      h(Badge, { seat, mark: '' }),
      h('span', { class: 'who' }, h('span', { class: 'name' }, name)),
      h('span', { class: 'score' }, position.scores[seat]),
    ),
  );
  return h('ol', { class: 'scores', 'aria-label': t('replay.scores') }, players);
}

export function focusBoard() {
  /** @type {HTMLElement | null} */ (document.querySelector('.frame'))?.focus({ preventScroll: true });
}

/**
 * Keeps the place in a series of exercises, and brings each new one into view with the focus on its board.
 * @param {number} first
 * @returns {[current: number, choose: (index: number) => void]}
 */
export function useSeries(first) {
  const [{ current, chosen }, setPlace] = useState({ current: first, chosen: false });
  useEffect(() => {
    if (!chosen) return;
    if (document.activeElement === document.body) focusBoard();
    for (const part of ['.stage', '.stepper']) document.querySelector(part)?.scrollIntoView({ block: 'nearest' });
  }, [current]);
  return [current, (index) => setPlace({ current: index, chosen: true })];
}

/**
 * A numbered button for each exercise of a series.
 * @param {{solved: boolean[], current: number, onChoose: (index: number) => void}} props
 */
export function Stepper({ solved, current, onChoose }) {
  const steps = solved.map((done, index) => {
    const number = index + 1;
    const label = done ? t('study.stepSolved', { number }) : t('study.step', { number });
    const props = { class: done ? 'done' : '', 'aria-label': label, 'aria-current': index === current && 'step' };
    return h(
      'button',
      { type: 'button', onClick: () => onChoose(index), ...props },
      done ? h('i', { class: 'star won' }) : number,
    );
  });
  return h('nav', { class: 'stepper', 'aria-label': t('study.steps') }, steps);
}

/**
 * A star for each exercise of a series, filled once it is solved.
 * @param {{solved: boolean[]}} props
 */
export function Stars({ solved }) {
  const label = t('study.solvedOf', { solved: solved.filter(Boolean).length, count: solved.length });
  const stars = solved.map((won) => h('i', { class: won ? 'star won' : 'star' }));
  return h('span', { class: 'stars', role: 'img', 'aria-label': label }, stars);
}

/** The links between the pages for learning. */
export function StudyLinks() {
  const link = (/** @type {string} */ href, /** @type {string} */ text) =>
    h('a', { class: 'button quiet', href }, text);
  return h(
    'nav',
    { class: 'actions study-links', 'aria-label': t('study.more') },
    link('learn', t('study.allLessons')),
    link('puzzles', t('study.puzzles')),
    link('analysis', t('study.analysis')),
    useStore(account) && link('mistakes', t('study.myMistakes')),
  );
}

/** Returns what the two sides of a set-up position are called, which is also how their boxes are marked. */
export const sideNames = () => [t('study.sideA'), t('study.sideB')];

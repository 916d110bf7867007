/** @import { Puzzle } from '../core/wire.js' */
import { h } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { api } from '../core/api.js';
import { navigate } from '../core/router.js';
import { useStore } from '../core/store.js';
import { t } from '../core/text.js';
import { levelName } from '../core/words.js';
import { signed } from '../replay/review.js';
import { CopyLink } from '../replay/tools.js';
import { sentenceText } from '../replay/wording.js';
import { labelled, Select } from '../ui/controls.js';
import { Page } from '../ui/page.js';
import { chosenTheme, LessonLink, useCourse, useLessonTitle } from './course.js';
import { ExerciseView } from './exercise.js';
import { Loading, StudyLinks, useLoaded } from './parts.js';
import { PUZZLES_KEPT, progress, progressLoaded, recordSolved, recordTry } from './progress.js';
import { ProgressNote } from './progress-note.js';
import { fragmentOf, fromMoversSide } from './variation.js';

/** @type {Map<string, Puzzle>} the puzzles of this visit, so that one that was skipped does not come straight back */
const fetched = new Map();

let dailyId = '';

/** @param {string} [id] without one, the next that suits the person's rating */
async function fetchPuzzle(id) {
  await progressLoaded();
  const { rating, tried } = progress.value;
  const not = [...new Set([...tried, ...fetched.keys()])].slice(-PUZZLES_KEPT).join();
  const query = new URLSearchParams({ rating: `${rating}`, theme: chosenTheme.value, not });
  /** @type {Puzzle} */
  const puzzle = fetched.get(id ?? '') ?? (await api(`api/puzzles/${id ? encodeURIComponent(id) : `next?${query}`}`));
  fetched.set(puzzle.id, puzzle);
  if (id === 'daily') dailyId = puzzle.id;
  return puzzle;
}

/** @param {{id?: string}} props id may also be 'daily' */
export function PuzzlesPage({ id }) {
  const { data: puzzle, error, retry } = useLoaded(() => fetchPuzzle(id));
  // The address always names the puzzle, so that it can be shared and gone back to.
  useEffect(() => {
    if (puzzle && puzzle.id !== id) navigate(`puzzles/${puzzle.id}`, { replace: true });
  }, [puzzle]);
  return puzzle && puzzle.id === id ? h(PuzzleView, { puzzle }) : h(Loading, { error, retry });
}

/** @param {{puzzle: Puzzle}} props */
function PuzzleView({ puzzle }) {
  const { rating, tried } = useStore(progress);
  const [before] = useState({ rating, tried: tried.includes(puzzle.id) });
  const theme = useLessonTitle(puzzle.theme);
  const dots = (puzzle.board.cols + 1) * (puzzle.board.rows + 1); // the long chain rule needs them
  const change = rating - before.rating;
  const onSolved = () => {
    recordTry(puzzle, true);
    recordSolved(puzzle);
  };
  const analysis = `analysis#${fragmentOf({ board: fromMoversSide(puzzle.board), moves: [] })}`;
  const afterword = h(
    'div',
    { class: 'stack tight' },
    h('small', null, t('study.puzzleLevel', { rating: puzzle.rating, level: levelName(puzzle.difficulty) })),
    h('div', { class: 'links' }, h(LessonLink, { id: puzzle.theme }), h('a', { href: analysis }, t('study.analyseIt'))),
  );
  return h(
    Page,
    { title: t('study.puzzles'), layout: 'study' },
    h(
      'div',
      { class: 'card-title' },
      h('h1', null, puzzle.id === dailyId ? t('study.dailyPuzzle') : t('study.puzzle')),
      h(
        'p',
        { class: 'puzzle-rating' },
        h('small', null, t('study.yourRating')),
        h('b', null, rating),
        change !== 0 && h('bdi', { class: change > 0 ? 'gain' : 'loss' }, signed(change)),
      ),
    ),
    h(ProgressNote, null),
    h(ExerciseView, {
      exercise: puzzle,
      prompt: puzzle.goal === 'win' ? t('study.findWin') : t('study.findBest'),
      note: puzzle.board.turn === 0 ? t('study.wentFirst', { count: dots }) : t('study.wentSecond', { count: dots }),
      success: before.tried ? t('study.solvedAgain') : t('study.puzzleSolved'),
      clue: theme && t('study.clue', { theme }),
      next: { label: t('study.nextPuzzle'), go: () => navigate('puzzles') },
      tellsScore: true,
      rated: !tried.includes(puzzle.id),
      onHelped: () => recordTry(puzzle, false),
      onSolved,
      afterword,
    }),
    h(
      'div',
      { class: 'actions' },
      h(ThemeChoice, null),
      h('a', { class: 'button quiet', href: 'puzzles' }, t('study.skip')),
      h(CopyLink, { page: `puzzles/${puzzle.id}` }),
    ),
    h(StudyLinks, null),
  );
}

function ThemeChoice() {
  const themes = (useCourse().lessons ?? []).filter(({ puzzles }) => puzzles > 0);
  const choices = [['', t('study.anyTheme')], ...themes.map(({ id, title }) => [id, sentenceText(title)])];
  const onChoose = (/** @type {string} */ theme) => chosenTheme.set(theme);
  return labelled(t('study.theme'), h(Select, { value: useStore(chosenTheme), choices, onChoose }));
}

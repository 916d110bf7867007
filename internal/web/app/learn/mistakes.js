// "Learn from your mistakes": a game's mistakes as exercises. The address names the seat after a #.
/** @import { Practice, Room } from '../core/wire.js' */
/** @import { Review } from '../replay/review.js' */
import { h } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import { edgeText } from '../board/geometry.js';
import { positionAt } from '../board/position.js';
import { api } from '../core/api.js';
import { navigate } from '../core/router.js';
import { t } from '../core/text.js';
import { seatNames } from '../core/words.js';
import { mistakeAt, useReview } from '../replay/review.js';
import { Button } from '../ui/controls.js';
import { Notice, Page } from '../ui/page.js';
import { LessonLink } from './course.js';
import { ExerciseView } from './exercise.js';
import { Loading, Stepper, StudyLinks, useLoaded, useSeries } from './parts.js';
import { setupOf } from './variation.js';

/** @param {{code: string, game: number}} props */
export function MistakesPage({ code, game }) {
  const route = `api/rooms/${code}/games/${game}`;
  const { data: room, error, retry } = useLoaded(() => /** @type {Promise<Room>} */ (api(route)));
  const [review, askAgain] = useReview(room ? `${route}/review` : '');
  if (!room) return h(Loading, { error, retry });

  const back = h('a', { class: 'button', href: `r/${code}/${game}` }, t('study.backToReview'));
  if (review.failure) {
    const again = h(Button, { kind: 'primary', onClick: askAgain }, t('replay.askAgain'));
    return h(Notice, { title: t('replay.stoppedTitle'), text: review.failure }, again, back);
  }
  if (!review.summary) return h(Notice, { title: t('study.findingMistakes') });
  const { seats } = review.summary;
  const named = ['#0', '#1'].indexOf(location.hash);
  const seat = named >= 0 ? named : seats.findIndex(({ practice }, i) => practice.length > 0 && !room.seats[i].bot);
  const practice = seats[seat]?.practice ?? [];
  if (practice.length === 0 && !review.done) return h(Notice, { title: t('study.findingMistakes') });
  if (practice.length === 0) return h(Notice, { title: t('study.noMistakes'), text: t('study.noMistakesWhy') }, back);
  return h(Mistakes, { room, review, practice, name: seatNames(room.seats)[seat] });
}

/** @param {{room: Room, review: Review, practice: Practice[], name: string}} props */
function Mistakes({ room, review, practice: latest, name }) {
  const [practice] = useState(latest); // deeper work must not change the exercise in hand
  const [solved, setSolved] = useState(practice.map(() => false));
  const [current, choose] = useSeries(0);
  const { ply, goal, known } = practice[current];
  const exercise = useMemo(() => ({ board: setupOf(positionAt(room, ply)), goal, known }), [current]);
  const lesson = mistakeAt(review, ply)?.lesson;
  const move = ply + 1;
  const replay = `r/${room.code}/${room.game}`;
  return h(
    Page,
    { title: t('replay.practise'), layout: 'study' },
    h(
      'div',
      { class: 'stack tight' },
      h('h1', null, t('replay.practise')),
      h('p', null, t('study.mistakeIntro', { name, move })),
      h('p', { class: 'unseen' }, edgeText(room, room.moves[ply])),
    ),
    h(Stepper, { solved, current, onChoose: choose }),
    h(ExerciseView, {
      key: current,
      exercise,
      avoid: room.moves[ply],
      prompt: { win: t('study.findWin'), best: t('study.findBest'), better: t('study.findBetter') }[goal],
      success: t('study.mistakeMended'),
      tellsScore: true,
      next:
        current + 1 < practice.length
          ? { label: t('study.nextPosition'), go: () => choose(current + 1) }
          : { label: t('study.backToReview'), go: () => navigate(replay) },
      onSolved: () => setSolved(solved.with(current, true)),
      afterword: lesson && h(LessonLink, { id: lesson }),
    }),
    h(StudyLinks, null),
  );
}

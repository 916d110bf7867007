// The review's headline, and the one thing to learn.
/** @import { Phrase, ReviewSummary } from '../core/wire.js' */
/** @import { Replay } from './page.js' */
/** @import { Review } from './review.js' */
import { h } from 'preact';
import { useRef, useState } from 'preact/hooks';
import { account } from '../core/profile.js';
import { recall } from '../core/storage.js';
import { t } from '../core/text.js';
import { Button } from '../ui/controls.js';
import { mistakeAt } from './review.js';
import { learners, OneThing } from './summary.js';
import { sentenceText } from './wording.js';
import 'texts:you';

/**
 * What a headline says to the player whom it is about.
 * @type {Record<string, string>}
 */
const TO_YOU = {
  'review.chanceFell': 'you.chanceFell',
  'review.concededTie': 'you.concededTie',
  'review.concededWin': 'you.concededWin',
  'review.dropped': 'you.dropped',
  'review.lostByAbsence': 'you.lostByAbsence',
  'review.lostOnTime': 'you.lostOnTime',
  'review.resignedEarly': 'you.resignedEarly',
  'review.settledLoss': 'you.settledLoss',
  'review.tieToLoss': 'you.tieToLoss',
  'review.winToLoss': 'you.winToLoss',
  'review.winToTie': 'you.winToTie',
};

/**
 * Reports whether a seat is the reader's only one.
 * @param {Replay} replay
 * @param {number} seat
 */
function isReaders({ room }, seat) {
  const own = room.seats.filter(({ player }) => player && player === (account.value?.player ?? recall('guest')));
  return own.length === 1 && own[0] === room.seats[seat];
}

/**
 * Returns the seat to teach, or -1. That is the loser. After a tie or a win over a bot, it is whoever
 * has something to learn.
 * @param {Replay} replay
 * @param {ReviewSummary} summary
 */
function pupilOf(replay, summary) {
  const won = (/** @type {number} */ seat) => Number(replay.room.winners.includes(seat));
  const losersFirst = learners(replay).sort((a, b) => won(a) - won(b));
  return losersFirst.find((seat) => summary.seats[seat].takeaway) ?? -1;
}

/**
 * What a game comes to. The summary that is first shown stays for as long as it is in sight, so that
 * nothing changes under a reader. A button offers a deeper one that tells of another move.
 * @param {{replay: Replay, review: Review}} props
 */
export function Conclusion({ replay, review }) {
  const shown = useRef(review.summary);
  const [, redraw] = useState({});
  shown.current ??= review.summary;
  const [summary, latest] = [shown.current, review.summary ?? shown.current];
  if (!summary || !latest) {
    return review.failure
      ? [h('h2', null, t('replay.stoppedTitle')), h('p', null, t('replay.stopped'))]
      : [h('h2', null, t('replay.searchingTitle')), h('p', null, t('replay.searching'))];
  }
  const seat = pupilOf(replay, summary);
  const { headline, seats } = summary;
  const [ply, takeaway] = [headline.ply, seats[seat]?.takeaway];
  const say = (/** @type {Phrase} */ { key, args }) =>
    t((isReaders(replay, headline.seat) && TO_YOU[key]) || key, { ...args, name: replay.names[headline.seat] });
  const mistake = ply !== undefined && ply !== takeaway?.ply && mistakeAt({ ...review, summary }, ply);
  const gist = (/** @type {ReviewSummary} */ { headline, seats, story }) =>
    `${headline.ply ?? `${story.kind} ${story.ply}`} ${seats[seat]?.takeaway?.ply}`;
  const update = () => {
    shown.current = latest;
    redraw({});
  };
  return [
    h('h2', null, say(headline.title)),
    h('p', null, say(headline.phrase), mistake && ` ${sentenceText(mistake)}`),
    takeaway && h(OneThing, { replay, takeaway, seat, practise: seats[seat].practice.length > 0, told: ply }),
    ply !== undefined && h(Button, { kind: 'primary', onClick: () => replay.show(ply) }, t('replay.showMe')),
    gist(latest) !== gist(summary) && h(Button, { onClick: update }, t('replay.deeperLook')),
  ];
}

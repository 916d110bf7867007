/** @import { ComponentChildren } from 'preact' */
/** @import { Exercise } from '../core/wire.js' */
import { h } from 'preact';
import { useEffect, useMemo, useRef, useState } from 'preact/hooks';
import { Board } from '../board/board.js';
import { edgeShape } from '../board/drawing.js';
import { edgeText } from '../board/geometry.js';
import { NOBODY } from '../board/position.js';
import { sound } from '../core/sound.js';
import { t } from '../core/text.js';
import { chainsOf } from '../replay/chains.js';
import { ChainOutlines, MoveMark } from '../replay/marks.js';
import { InWords } from '../replay/tools.js';
import { sentenceText } from '../replay/wording.js';
import { Button, Switch } from '../ui/controls.js';
import { Confirm } from '../ui/dialog.js';
import { announce, complain } from '../ui/notices.js';
import { LEARNER, useAttempt } from './attempt.js';
import { focusBoard, Scores } from './parts.js';

const CONFETTI = 28;

/** @typedef {ReturnType<typeof useAttempt>} Attempt */

/**
 * @typedef {object} ExerciseProps
 * @property {Exercise} exercise give the component a key that changes with it
 * @property {string} prompt
 * @property {string} [note] goes under the prompt
 * @property {string} success what is said once it is solved
 * @property {boolean} [tellsScore] the final score follows it
 * @property {{label: string, go: () => void}} next where a solved exercise leads
 * @property {string} [clue] a first hint, in words; the second shows an edge
 * @property {boolean} [rated] a hint would cost rating, so it must be confirmed
 * @property {number} [avoid] an edge to cross out in the first position
 * @property {boolean} [chains] whether they are outlined at first
 * @property {() => void} [onHelped] is called at each hint and wrong move
 * @property {() => void} [onSolved]
 * @property {ComponentChildren} [afterword] is shown once it is solved
 */

/**
 * A position to play against perfect defence, as the parts of a .study page.
 * @param {ExerciseProps} props
 */
export function ExerciseView(props) {
  const attempt = useAttempt(props.exercise);
  const { position, verdict, moves } = attempt;
  const [outlined, setOutlined] = useState(Boolean(props.chains));
  const [hint, setHint] = useState({ at: '', edge: -1, clued: false });
  const [asking, setAsking] = useState(false);
  const hinted = hint.at === moves.join() ? hint.edge : -1;
  const chains = useMemo(() => chainsOf(position), [position]);
  const underlay = useMemo(() => outlined && h(ChainOutlines, { position, chains }), [chains, outlined]);
  const marks = [t('study.markYou'), t('study.markBot')];

  useMoveNotices(attempt);
  useEffect(() => {
    if (verdict === 'wrong') props.onHelped?.();
    if (verdict !== 'solved') return;
    sound('start');
    props.onSolved?.();
  }, [verdict]);
  const askHint = async () => {
    const edge = props.clue && !hint.clued && moves.length === 0 ? -1 : await attempt.hint();
    props.onHelped?.();
    setHint({ at: moves.join(), edge, clued: true });
  };
  const clue = hint.clued && moves.length === 0 ? props.clue : '';
  const hintText =
    hinted >= 0 ? [t('study.hintEdge'), h('span', { class: 'unseen' }, edgeText(position, hinted))] : clue;
  const overlay = [
    verdict === 'wrong' && h(MoveMark, { position, edge: moves[attempt.ply ?? 0], role: 'played' }),
    props.avoid !== undefined && moves.length === 0 && h(MoveMark, { position, edge: props.avoid, role: 'played' }),
    hinted >= 0 && h('rect', { class: 'hinted', 'data-hint': hinted, ...edgeShape(position, hinted, 26) }),
  ];
  const seat = attempt.onTurn ? LEARNER : NOBODY;
  return [
    h('p', { class: 'prompt' }, props.prompt, props.note && h('small', null, props.note)),
    h(Scores, { position, names: [t('study.you'), t('study.bot')] }),
    h(
      'div',
      { class: 'stage' },
      h(Board, { position, marks, seat, onPick: attempt.play, underlay, overlay }),
      verdict === 'solved' && h(Confetti, null),
    ),
    h(Feedback, { ...props, attempt, hintText, askHint: props.rated ? () => setAsking(true) : askHint }),
    asking &&
      h(Confirm, {
        title: t('study.hintTitle'),
        text: t('study.hintCosts'),
        action: t('study.takeHint'),
        onConfirm: () => askHint().catch(complain),
        onClose: () => setAsking(false),
      }),
    h(
      'div',
      { class: 'card study-tools' },
      h(Switch, { label: t('replay.showChains'), checked: outlined, onToggle: setOutlined }),
      h(InWords, { position, chains }),
    ),
  ];
}

function Confetti() {
  const pieces = Array.from({ length: CONFETTI }, (_, i) =>
    h('i', {
      class: i % 3 ? `seat-${i % 7}` : 'star won',
      style: { '--turn': `${i / CONFETTI}turn`, '--reach': 0.5 + ((i * 7) % 10) / 18 },
    }),
  );
  return h('div', { class: 'confetti' }, pieces);
}

/**
 * Sounds each move as it appears, and tells screen readers of the defence's.
 * @param {Attempt} attempt
 */
function useMoveNotices({ position, verdict }) {
  useEffect(() => {
    const play = position.plays.at(-1);
    if (!play) return;
    sound(play.boxes.length > 0 ? 'box' : 'edge');
    if (play.seat === LEARNER || verdict !== 'right') return;
    const [edge, count] = [edgeText(position, play.edge), play.boxes.length];
    announce(count > 0 ? t('study.botTook', { edge, count }) : t('study.botDrew', { edge }));
  }, [position.plays.length]);
}

/** @param {ExerciseProps & {attempt: Attempt, hintText?: ComponentChildren, askHint: () => unknown}} props */
function Feedback({ attempt, success, tellsScore, next, afterword, hintText, askHint }) {
  const { verdict, why, settled, onTurn, end } = attempt;
  const card = useRef(/** @type {HTMLElement | null} */ (null));
  const over = verdict === 'wrong' || verdict === 'solved';
  // Someone at the keyboard goes from the board to the next step, and back again.
  useEffect(() => {
    if (!over) return;
    card.current?.scrollIntoView({ block: 'nearest' });
    if (document.querySelector('.frame:focus-visible')) card.current?.querySelector('button')?.focus();
  }, [over]);
  const retry = () => {
    if (card.current?.querySelector(':focus-visible')) focusBoard();
    attempt.retry();
  };

  const [mine, theirs] = end.scores;
  const ending = () => {
    if (mine === theirs) return t('study.endsTied', { mine, theirs });
    return mine > theirs ? t('study.endsWon', { mine, theirs }) : t('study.endsLost', { mine, theirs });
  };
  const outcome = settled ? end.turn === NOBODY && ending() : t('study.watch');
  /** @type {(title: string, ...texts: ComponentChildren[]) => ComponentChildren} */
  const say = (title, ...texts) => [h('h2', null, title), texts.map((text) => text && h('p', null, text))];
  const playing = () => {
    if (!onTurn) return say(attempt.judged < attempt.moves.length ? t('study.checking') : t('study.botMoves'));
    return say(verdict === 'right' ? t('study.goOn') : t('study.yourMove'), hintText);
  };
  return h(
    'section',
    { ref: card, class: `card feedback ${over ? verdict : 'open'}` },
    h(
      'div',
      { class: 'stack tight', 'aria-live': 'polite' },
      verdict === 'wrong' &&
        say(t('study.wrong'), why && sentenceText({ ...why, remedy: undefined, outcome: undefined }), outcome),
      verdict === 'solved' && say(t('study.solved'), success, tellsScore && outcome),
      !over && playing(),
    ),
    verdict === 'solved' && afterword,
    h(
      'div',
      { class: 'actions' },
      verdict === 'solved' && h(Button, { kind: 'primary', onClick: next.go }, next.label),
      verdict === 'solved' && h(Button, { kind: 'quiet', onClick: retry }, t('study.playAgain')),
      verdict === 'wrong' && h(Button, { kind: 'primary', onClick: retry }, t('app.tryAgain')),
      !over && h(Button, { onClick: () => onTurn && settled && askHint() }, t('study.hint')),
    ),
  );
}

/** @import { Position } from '../board/position.js' */
/** @import { Room, Seat } from '../core/wire.js' */
import { h } from 'preact';
import { useEffect, useMemo, useState } from 'preact/hooks';
import { Board } from '../board/board.js';
import { positionAt } from '../board/position.js';
import { api, Refusal } from '../core/api.js';
import { t } from '../core/text.js';
import { facts, resultText, seatMarks, seatNames, sizeText } from '../core/words.js';
import { ClassHint } from '../ui/class-hint.js';
import { Badge, Button } from '../ui/controls.js';
import { errorText } from '../ui/notices.js';
import { Notice, Page } from '../ui/page.js';
import { chainsOf } from './chains.js';
import { Commentary } from './commentary.js';
import { Deciding } from './deciding.js';
import { MarginGraph, ScoreGraph } from './graph.js';
import { LineControls, useLines } from './lines.js';
import { ChainOutlines, MoveMark, ProofMarks } from './marks.js';
import { OtherReadingOffer } from './reading.js';
import { mistakeAt, notablePlies, useReview } from './review.js';
import { Accuracy } from './summary.js';
import { Tools } from './tools.js';
import { Transport, usePly } from './transport.js';
import 'texts:replay,review,lessons,importing,records';
import './replay.css';
import './graph.css';
import './marks.css';

/**
 * A game, and the place in it that is on show.
 * @typedef {object} Replay
 * @property {Room} room
 * @property {boolean} live it is still being played, so it gets no help of any kind
 * @property {string[]} names
 * @property {string[]} marks
 * @property {number} ply how many moves are shown
 * @property {number} last how many there are
 * @property {Position} position
 * @property {Position} end
 * @property {(ply: number) => void} go
 * @property {(ply: number) => void} show is go, and brings the board into view too
 */

/** @param {{code: string, game: number}} props */
export function ReplayPage({ code, game }) {
  const [{ room, error }, setLoaded] = useState(/** @type {{room?: Room, error?: unknown}} */ ({}));
  const load = () =>
    api(`api/rooms/${code}/games/${game}`).then(
      (loaded) => setLoaded({ room: /** @type {Room} */ (loaded) }),
      (failure) => setLoaded({ error: failure }),
    );
  useEffect(() => {
    load();
  }, []);

  const link = (/** @type {string} */ href, /** @type {string} */ text) =>
    h('a', { class: 'button primary', href }, text);
  if (error instanceof Refusal && (error.code === 'not_found' || error.code === 'bad_request')) {
    const notice = { title: t('replay.noSuchGame'), text: errorText(error) };
    return h(Notice, notice, link('./', t('replay.goHome')), h(ClassHint, null));
  }
  if (error) {
    return h(
      Notice,
      { title: t('replay.notLoaded'), text: errorText(error) },
      h(Button, { kind: 'primary', onClick: load }, t('app.tryAgain')),
    );
  }
  if (room?.status === 'waiting')
    return h(Notice, { title: t('replay.notBegun') }, link(`r/${code}`, t('replay.goToRoom')));
  return room ? h(ReplayOf, { room }) : h(Page, { layout: 'notice' });
}

/** @param {{room: Room}} props */
function ReplayOf({ room }) {
  const live = room.status !== 'finished' && !room.imported;
  const reviewed = !live && room.seats.length === 2;
  const [review, askAgain] = useReview(reviewed ? `api/rooms/${room.code}/games/${room.game}/review` : '');
  const [layers, setLayers] = useState({ chains: !live, numbers: true });
  const last = room.moves.length;
  const [ply, go] = usePly(last);
  const whole = useMemo(
    () => ({ names: seatNames(room.seats), marks: seatMarks(room.seats), end: positionAt(room) }),
    [room],
  );
  const position = useMemo(() => positionAt(room, ply), [room, ply]);
  const proof = review.proofs.get(ply);
  const lines = useLines(room, ply, proof?.mistake);
  const show = (/** @type {number} */ to) => {
    lines.stop();
    go(to);
    document.querySelector('.stage')?.scrollIntoView({ block: 'nearest' });
  };
  const replay = { room, live, ply, last, position, go, show, ...whole };

  const drawn = lines.active ? lines.position : position;
  const chains = useMemo(() => chainsOf(drawn), [drawn]);
  const underlay = useMemo(
    () => layers.chains && h(ChainOutlines, { position: drawn, chains }),
    [chains, layers.chains],
  );
  const overlay = lines.active
    ? h(MoveMark, { position, edge: proof?.mistake?.lines?.[lines.role][0] ?? 0, role: lines.role })
    : h(ProofMarks, {
        position,
        proof,
        mistake: mistakeAt(review, ply),
        played: room.moves[ply],
        numbers: layers.numbers,
      });
  return h(
    Page,
    {
      title: reviewed
        ? t('replay.reviewTitle', { names: whole.names })
        : t('replay.replayTitle', { names: whole.names }),
      layout: 'replay',
    },
    h(
      'div',
      { class: 'replay-panel' },
      h(Heading, { replay: { ...replay, position: drawn } }),
      h(OtherReadingOffer, { page: `r/${room.code}/${room.game}` }),
      h(Commentary, {
        replay,
        review: reviewed ? review : undefined,
        numbered: layers.numbers,
        showLines: () => lines.start(),
      }),
      reviewed && h(Deciding, { replay, review, askAgain }),
      review.summary && h(Accuracy, { replay, summary: review.summary }),
      h(Tools, { replay, layers, onLayers: setLayers, reviewed, chains, proof }),
    ),
    h(
      'div',
      { class: 'replay-table' },
      h(
        'div',
        { class: 'stage' },
        h(Board, { position: drawn, marks: whole.marks, underlay, overlay, coordinates: true }),
      ),
      h(
        'div',
        { class: 'timeline' },
        reviewed ? h(MarginGraph, { replay, review }) : h(ScoreGraph, { replay }),
        lines.active
          ? h(LineControls, { lines, ply, names: whole.names })
          : h(Transport, { replay, deciding: notablePlies(review) }),
      ),
    ),
  );
}

/** @param {{replay: Replay}} props */
function Heading({ replay: { room, live, names, marks, position } }) {
  const unfinished = live
    ? { headline: t('replay.live'), why: t('replay.liveWhy') }
    : { headline: t('replay.unfinished'), why: '' };
  const { headline, why } = room.status === 'finished' ? resultText(room) : unfinished;
  const players = names.map((name, seat) =>
    h(
      'li',
      { class: `player seat-${seat}`, 'aria-current': position.turn === seat },
      h(Badge, { seat, mark: marks[seat] }),
      h(
        'span',
        { class: 'who' },
        h('bdi', { class: 'name' }, name),
        h('small', null, fateOf(room.seats[seat], room.reason)),
      ),
      h('span', { class: 'score' }, position.scores[seat]),
    ),
  );
  return h(
    'section',
    { class: 'replay-heading' },
    h('h1', null, headline),
    h('p', { class: 'terms' }, facts(why, sizeText(room))),
    h('ol', { 'aria-label': t('replay.scores') }, players),
    notesOn(room, names).map((note) => h('p', { class: 'terms' }, note)),
  );
}

/**
 * Says how a player came to stop playing, if they did.
 * @param {Seat} seat
 * @param {string} [reason] why the game ended
 */
function fateOf(seat, reason) {
  if (seat.removed) return t('replay.seatRemoved');
  if (seat.timedOut) return t('replay.seatTimedOut');
  if (!seat.resigned) return '';
  return reason === 'abandoned' || reason === 'no_show' ? t('replay.seatAbsent') : t('replay.seatResigned');
}

/**
 * Says which moves the players did not choose themselves, and what help they had.
 * @param {Room} room
 * @param {string[]} names
 */
const notesOn = ({ seats, inherited, helped, epoch }, names) => [
  ...(inherited ? [t('replay.inheritedMoves', { count: inherited })] : []),
  ...seats.flatMap(({ standInMoves: count }, seat) =>
    count ? [t('replay.standInMoves', { name: names[seat], count })] : [],
  ),
  ...(epoch ? [t('replay.takebacks', { count: epoch })] : []),
  ...(helped ? [t('replay.helped')] : []),
];

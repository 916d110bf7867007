/** @import { Position } from '../board/position.js' */
/** @import { Room } from '../core/types.js' */
import './style.js';
import { h } from 'preact';
import { useEffect, useMemo, useState } from 'preact/hooks';
import { Board } from '../board/board.js';
import { positionAt } from '../board/position.js';
import { api, Refusal } from '../core/api.js';
import { resultText, seatMarks, seatNames, sizeText } from '../core/words.js';
import { Badge, Button } from '../ui/controls.js';
import { errorText } from '../ui/notices.js';
import { Notice, Page } from '../ui/page.js';
import { chainsOf } from './chains.js';
import { MarginGraph, ScoreGraph } from './graph.js';
import { Deciding, Lesson } from './lesson.js';
import { ChainOutlines, EdgeMarks } from './marks.js';
import { useReview } from './review.js';
import { Tools } from './tools.js';
import { Transport, usePly } from './transport.js';

/**
 * A game, and the place in it that is on show.
 * @typedef {object} Study
 * @property {Room} room
 * @property {boolean} live it is still being played, so it gets no help of any kind
 * @property {string[]} names
 * @property {string[]} marks
 * @property {number} ply how many moves are shown
 * @property {number} last how many there are
 * @property {Position} position
 * @property {Position} end
 * @property {(ply: number) => void} go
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
    return h(Notice, { title: 'There is no such game', text: errorText(error) }, link('./', 'Go to the home page'));
  }
  if (error) {
    return h(
      Notice,
      { title: 'The game did not load', text: errorText(error) },
      h(Button, { kind: 'primary', onClick: load }, 'Try again'),
    );
  }
  if (room?.status === 'waiting')
    return h(Notice, { title: 'This game has not begun' }, link(`r/${code}`, 'Go to the room'));
  return room ? h(Replay, { room }) : h(Page, { layout: 'notice' });
}

/** @param {{room: Room}} props */
function Replay({ room }) {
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
  const chains = useMemo(() => chainsOf(position), [position]);
  const study = { room, live, ply, last, position, go, ...whole };

  const proof = review.proofs.get(ply);
  const underlay = useMemo(() => layers.chains && h(ChainOutlines, { position, chains }), [chains, layers.chains]);
  const overlay = proof && h(EdgeMarks, { position, proof, played: room.moves[ply], numbers: layers.numbers });
  return h(
    Page,
    { title: `${reviewed ? 'Review' : 'Replay'}: ${whole.names.join(' v ')}`, layout: 'replay' },
    h(
      'div',
      { class: 'replay-panel' },
      h(Heading, { study }),
      h(Lesson, { study, review: reviewed ? review : undefined, numbered: layers.numbers }),
      reviewed && h(Deciding, { study, review, askAgain }),
      h(Tools, { study, layers, onLayers: setLayers, reviewed, chains, proof }),
    ),
    h(
      'div',
      { class: 'replay-table' },
      h('div', { class: 'stage' }, h(Board, { position, marks: whole.marks, underlay, overlay, coordinates: true })),
      h(
        'div',
        { class: 'timeline' },
        reviewed ? h(MarginGraph, { study, review }) : h(ScoreGraph, { study }),
        h(Transport, { study, deciding: review.deciding }),
      ),
    ),
  );
}

/** @param {{study: Study}} props */
function Heading({ study: { room, live, names, marks, position } }) {
  const unfinished = live
    ? { headline: 'Still being played', why: 'No review until it ends' }
    : { headline: 'An unfinished game', why: '' };
  const { headline, why } = room.status === 'finished' ? resultText(room) : unfinished;
  const players = names.map((name, seat) =>
    h(
      'li',
      { class: `player seat-${seat}`, 'aria-current': position.turn === seat },
      h(Badge, { seat, mark: marks[seat] }),
      h('span', { class: 'who' }, h('bdi', { class: 'name' }, name)),
      h('span', { class: 'score' }, position.scores[seat]),
    ),
  );
  return h(
    'section',
    { class: 'replay-heading' },
    h('h1', null, headline),
    h('p', { class: 'terms' }, [why, sizeText(room)].filter(Boolean).join(' · ')),
    h('ol', { 'aria-label': 'Scores at this move' }, players),
  );
}

// One person's attempt at an exercise. The server judges each move, and plays the defence.
/** @import { Exercise, Judgement, Mistake } from '../core/wire.js' */
import { useEffect, useMemo, useState } from 'preact/hooks';
import { FREE, positionAt } from '../board/position.js';
import { api } from '../core/api.js';
import { usePlayback } from '../replay/playback.js';
import { complain } from '../ui/notices.js';
import { fromMoversSide, gameOf } from './variation.js';

/** The learner is always shown in this seat's colour. */
export const LEARNER = 0;

/**
 * @typedef {object} State
 * @property {number[]} moves by both sides, with those that are still to be judged or to be shown
 * @property {number} judged how many of them the server has seen or made
 * @property {number} shown how many of them are on the board
 * @property {Judgement['verdict']} [verdict] on the latest move judged
 * @property {number} [ply] of that move
 * @property {Mistake} [why]
 */

/**
 * @param {number[]} moves
 * @returns {State}
 */
const after = (moves) => ({ moves, judged: moves.length, shown: moves.length });

/**
 * Takes in the judgement of the first move that awaited one. Moves that the learner has made since
 * stand only if they were still on turn.
 * @param {State} state
 * @param {Judgement} judgement
 * @returns {State}
 */
function withJudgement(state, { verdict, reply, why }) {
  const ply = state.judged;
  if (verdict === 'right' && reply.length === 0) return { ...state, judged: ply + 1, verdict, ply };
  const moves = [...state.moves.slice(0, ply + 1), ...reply];
  return { moves, judged: moves.length, shown: ply + 1, verdict, ply, why };
}

/** @param {Exercise} exercise */
export function useAttempt({ board, goal, playOut, known }) {
  const [state, setState] = useState(after([]));
  const { moves, judged, shown, verdict } = state;
  const gameAfter = (/** @type {number[]} */ edges) => gameOf(fromMoversSide(board), edges);
  const end = useMemo(() => positionAt(gameAfter(moves)), [moves]);
  const position = useMemo(() => positionAt(gameAfter(moves), shown), [moves, shown]);
  usePlayback(end.plays, shown, true, (to) => setState((now) => (now.moves === moves ? { ...now, shown: to } : now)));

  /** @type {(fields: {moves: number[], hint?: boolean}) => Promise<Judgement>} */
  const ask = (fields) => api('api/exercise', { board, goal, playOut, known, ...fields });
  const awaited = judged < moves.length ? judged : -1;
  useEffect(() => {
    if (awaited < 0) return;
    ask({ moves: moves.slice(0, awaited + 1) }).then(
      (judgement) => setState((now) => withJudgement(now, judgement)),
      (error) => {
        complain(error);
        setState((now) => after(now.moves.slice(0, now.judged)));
      },
    );
  }, [awaited]);

  const mayMove = (/** @type {State} */ now, turn = positionAt(gameAfter(now.moves)).turn) =>
    now.verdict !== 'wrong' && now.verdict !== 'solved' && now.shown === now.moves.length && turn === LEARNER;
  return {
    ...state,
    position,
    end,
    onTurn: mayMove(state, end.turn),
    settled: shown === moves.length && awaited < 0,
    /** Two clicks can come between renders, so this reads the latest state. */
    play: (/** @type {number} */ edge) =>
      setState((now) => {
        if (!mayMove(now) || position.edges[edge] !== FREE || now.moves.includes(edge)) return now;
        return { ...now, moves: [...now.moves, edge], shown: now.shown + 1 };
      }),
    /** Goes back to before the wrong move, or to the start of a solved exercise. */
    retry: () => setState(after(verdict === 'wrong' ? moves.slice(0, state.ply) : [])),
    hint: async () => (await ask({ moves, hint: true })).best?.[0] ?? -1,
  };
}

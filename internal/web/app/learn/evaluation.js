/** @import { AnalysisLine, Board as Setup, Control } from '../core/wire.js' */
/** @import { Node } from './tree.js' */
import { useEffect, useState } from 'preact/hooks';
import { readLines } from '../replay/stream.js';
import { errorText } from '../ui/notices.js';
import { movesTo } from './tree.js';

/** A position is sent to the server once it has been on show for this long, so that stepping past costs nothing. */
export const SETTLE_MS = 150;

/**
 * What is known of a position. Margins are the mover's at the end of the game.
 * @typedef {object} Evaluation
 * @property {number} [margin] proved
 * @property {Record<string, number>} edges the proved margin after each
 * @property {Record<string, number>} chances the mover's after each
 * @property {boolean} [even] all safe edges are about equal
 * @property {Control} [control]
 * @property {boolean} [done] nothing more will be known
 * @property {string} [failure]
 */

/** @type {WeakMap<Node, Evaluation>} */
const known = new WeakMap();

/** @type {(node: Node) => Evaluation} */
const evaluationOf = (node) => known.get(node) ?? { edges: {}, chances: {} };

/**
 * Follows the server's analysis of the position at a node.
 * @param {Setup} board where the node's tree begins
 * @param {Node} node
 * @param {boolean} over the board is full, so there is nothing to ask
 */
export function useEvaluation(board, node, over) {
  const [, redraw] = useState({});
  const [attempt, setAttempt] = useState(0);
  useEffect(() => {
    if (over || evaluationOf(node).done) return;
    const stop = new AbortController();
    const learn = (/** @type {AnalysisLine & {failure?: string}} */ line) => {
      const before = evaluationOf(node);
      known.set(node, { ...before, ...line, edges: { ...before.edges, ...line.edges } });
      redraw({});
    };
    const ask = () => {
      const body = JSON.stringify({ board, moves: movesTo(node) });
      const init = { method: 'POST', body, headers: { 'Content-Type': 'application/json' }, signal: stop.signal };
      readLines('api/analysis', init, (/** @type {AnalysisLine[]} */ lines) => lines.forEach(learn)).catch(
        (error) => stop.signal.aborted || learn({ failure: errorText(error) }),
      );
    };
    learn({ failure: '' });
    const timer = setTimeout(ask, SETTLE_MS);
    return () => {
      clearTimeout(timer);
      stop.abort();
    };
  }, [node, attempt]);
  const evaluation = evaluationOf(node);
  return { ...evaluation, done: over || evaluation.done, askAgain: () => setAttempt(attempt + 1) };
}

// A game's review, as it streams in.
/** @import { Proof, ReviewLine, ReviewSummary } from '../core/wire.js' */
import { useEffect, useState } from 'preact/hooks';
import { errorText } from '../ui/notices.js';
import { readLines } from './stream.js';

/** After a broken stream, the review is asked for again after each of these waits. */
const RETRY_MS = [1000, 3000, 8000];

/**
 * @typedef {object} Review
 * @property {Map<number, Proof>} proofs by ply, for an unbroken run of positions up to the last
 * @property {Map<number, number>} chances seat 0's, by ply
 * @property {Map<number, number>} control the seat that holds it, by ply
 * @property {number[]} deciding
 * @property {ReviewSummary} [summary] the latest
 * @property {boolean} done
 * @property {string} failure why it stopped short, or ''
 */

/** @returns {Review} */
const emptyReview = () => ({
  proofs: new Map(),
  chances: new Map(),
  control: new Map(),
  deciding: [],
  done: false,
  failure: '',
});

/**
 * Reads a review to its end, and shows it each time that it has grown.
 * @param {string} route
 * @param {AbortSignal} signal
 * @param {(review: Review) => void} show
 */
function readReview(route, signal, show) {
  const review = emptyReview();
  return readLines(route, { signal }, (/** @type {ReviewLine[]} */ lines) => {
    for (const { proof, chance, control, deciding, summary, done } of lines) {
      if (proof) review.proofs.set(proof.ply, proof);
      if (chance) review.chances.set(chance.ply, chance.value);
      if (control) review.control.set(control.ply, control.seat);
      review.deciding = deciding ?? review.deciding;
      review.summary = summary ?? review.summary;
      review.done ||= Boolean(done);
    }
    show({ ...review });
  });
}

/**
 * @param {string} route or '' for a game that has no review
 * @returns {[review: Review, askAgain: () => void]}
 */
export function useReview(route) {
  const [review, setReview] = useState(emptyReview);
  const [attempt, setAttempt] = useState(0);
  const askAgain = () => setAttempt((n) => n + 1);
  useEffect(() => {
    if (!route) return;
    const stop = new AbortController();
    let timer = 0;
    setReview((last) => ({ ...last, failure: '' }));
    readReview(route, stop.signal, setReview).catch((error) => {
      if (stop.signal.aborted) return;
      if (error.code === 'unavailable' && attempt < RETRY_MS.length) timer = setTimeout(askAgain, RETRY_MS[attempt]);
      else setReview((last) => ({ ...last, failure: errorText(error) }));
    });
    return () => {
      stop.abort();
      clearTimeout(timer);
    };
  }, [route, attempt]);
  return [review, askAgain];
}

/**
 * Returns seat 0's proved margins before and after the move at a ply.
 * @param {Review} review
 * @param {number} ply
 */
export const swingAt = ({ proofs }, ply) => [proofs.get(ply)?.margin ?? 0, proofs.get(ply + 1)?.margin ?? 0];

/**
 * Returns the first ply that is proved: one more than the last if none is.
 * @param {Review} review
 * @param {number} last
 */
export const firstProved = ({ proofs }, last) => last + 1 - proofs.size;

/**
 * Returns what was wrong with the move at a ply. Before the proofs that is only the move at which the chance fell.
 * @param {Review} review
 * @param {number} ply
 */
export function mistakeAt({ proofs, summary }, ply) {
  if (proofs.has(ply)) return proofs.get(ply)?.mistake;
  return summary?.fall?.ply === ply ? summary.fall.mistake : undefined;
}

/**
 * Returns the plies of the moves that mattered, with that of the fall before them.
 * @param {Review} review
 */
export const notablePlies = ({ deciding, proofs, summary }) =>
  summary?.fall && !proofs.has(summary.fall.ply) ? [summary.fall.ply, ...deciding] : deciding;

/**
 * Returns the class that colours a margin of seat 0's by who wins.
 * @param {number} margin
 */
export const winnerClass = (margin) => (margin === 0 ? 'tied' : `seat-${margin > 0 ? 0 : 1}`);

/** @param {number} margin */
export const signed = (margin) => (margin > 0 ? `+${margin}` : `${margin}`.replace('-', '−'));

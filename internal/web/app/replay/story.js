// The review's account of a whole game: what decided it.
/** @import { Replay } from './page.js' */
/** @import { Review } from './review.js' */
import { NOBODY } from '../board/position.js';
import { said, t } from '../core/text.js';
import { firstProved, lastTurningPoint } from './review.js';
import { damageText } from './wording.js';

/**
 * @typedef {object} Story
 * @property {string} title
 * @property {string[]} sentences
 * @property {number} [ply] the move that it is about
 */

/**
 * @param {Replay} replay
 * @param {Review} review
 * @returns {Story}
 */
export function storyOf(replay, review) {
  const { room, last, names, end } = replay;
  const inherited = room.inherited ?? 0;
  const story = (/** @type {string} */ title, /** @type {string} */ text) => ({ title, sentences: [text] });
  if (room.reason === 'aborted') return story(t('replay.nothingTitle'), t('replay.aborted'));
  const conceded = concession(replay, review);
  if (conceded) return conceded;
  if (last === inherited) return story(t('replay.nothingTitle'), t('replay.noMoves'));

  const ply = lastTurningPoint(review, last, inherited);
  if (ply >= 0) {
    const mistake = review.proofs.get(ply)?.mistake;
    const move = ply + 1;
    return {
      title: end.turn === NOBODY ? t('replay.decidedAt', { move }) : t('replay.lastTurnedAt', { move }),
      sentences: [`${damageText(replay, review, ply)}.`, mistake ? said(mistake.phrase, mistake.text) : ''],
      ply,
    };
  }
  if (review.failure) return story(t('replay.stoppedTitle'), t('replay.stopped'));
  if (!review.done) return story(t('replay.searchingTitle'), t('replay.searching'));
  const from = Math.max(firstProved(review, last), inherited);
  if (from >= last) return story(t('replay.unprovedTitle'), t('replay.unproved'));

  const margin = review.proofs.get(from)?.margin ?? 0;
  const name = names[margin > 0 ? 0 : 1];
  if (from === inherited) {
    return story(t('replay.noTurnTitle'), margin === 0 ? t('replay.tieFromStart') : t('replay.winFromStart', { name }));
  }
  const settled = margin === 0 ? t('replay.tieByThen') : t('replay.winByThen', { name });
  return story(t('replay.settledBy', { move: from }), settled);
}

/**
 * Tells of a game that was lost off the board, in a position that is proved not to be lost.
 * @param {Replay} replay
 * @param {Review} review
 * @returns {Story | undefined}
 */
function concession({ room, last, names, end }, review) {
  const proof = review.proofs.get(last);
  if (!proof || end.turn === NOBODY || room.winners.length !== 1) return undefined;
  const loser = 1 - room.winners[0];
  const [name, margin] = [names[loser], loser === 0 ? proof.margin : -proof.margin];
  if (margin < 0) return undefined;
  /** @type {Record<string, string | undefined>} */
  const titles = { resigned: t('replay.resignedEarly', { name }), timeout: t('replay.lostOnTime', { name }) };
  return {
    title: titles[room.reason ?? ''] ?? t('replay.lostByAbsence', { name }),
    sentences: [margin > 0 ? t('replay.couldHaveWon', { name, margin }) : t('replay.couldHaveTied', { name })],
  };
}

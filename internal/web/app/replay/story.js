// The review's headline: what decided a game.
/** @import { Replay } from './page.js' */
/** @import { Story } from '../core/wire.js' */
/** @import { Review } from './review.js' */
import { NOBODY } from '../board/position.js';
import { t } from '../core/text.js';
import { lastTurningPoint } from './review.js';
import { damageText } from './wording.js';

/** @typedef {{title: string, text: string, ply?: number}} Headline ply is the move that it is about */

/**
 * @param {Replay} replay
 * @param {Review} review
 * @returns {Headline}
 */
export function headlineOf(replay, review) {
  const { room, last, end } = replay;
  const [story, inherited] = [review.summary?.story, room.inherited ?? 0];
  if (room.reason === 'aborted') return { title: t('replay.nothingTitle'), text: t('replay.aborted') };
  if (story?.kind === 'conceded') return concession(replay, story);
  if (last === inherited) return { title: t('replay.nothingTitle'), text: t('replay.noMoves') };

  // The story comes after the last proof, but a game that was played out shows its turning point sooner.
  const early = !story && end.turn === NOBODY ? lastTurningPoint(review, last, inherited) : -1;
  const ply = story?.kind === 'turned' || story?.kind === 'stand-in' ? story.ply : early;
  if (ply >= 0) {
    const move = ply + 1;
    const title = end.turn === NOBODY ? t('replay.decidedAt', { move }) : t('replay.lastTurnedAt', { move });
    return { title, text: `${damageText(replay, review, ply)}.`, ply };
  }
  if (story?.kind === 'settled' || story?.kind === 'given') return foregone(replay, story);
  if (story || review.done) return { title: t('replay.unprovedTitle'), text: t('replay.unproved') };
  if (review.failure) return { title: t('replay.stoppedTitle'), text: t('replay.stopped') };
  return { title: t('replay.searchingTitle'), text: t('replay.searching') };
}

/**
 * Tells of a game whose result no proved move changed.
 * @param {Replay} replay
 * @param {Story} story
 */
function foregone({ names }, { kind, seat, ply, before }) {
  const viewpoint = Math.max(seat, 0);
  const name = names[before > 0 ? viewpoint : 1 - viewpoint];
  if (kind === 'given') {
    return {
      title: t('replay.noTurnTitle'),
      text: before === 0 ? t('replay.tieFromStart') : t('replay.winFromStart', { name }),
    };
  }
  return {
    title: t('replay.settledBy', { move: ply }),
    text: before === 0 ? t('replay.tieByThen') : t('replay.winByThen', { name }),
  };
}

/**
 * Tells of a game that was lost off the board, in a position that was not lost.
 * @param {Replay} replay
 * @param {Story} story
 */
function concession({ room, names }, { seat, before: margin }) {
  const name = names[seat];
  /** @type {Record<string, string | undefined>} */
  const titles = { resigned: t('replay.resignedEarly', { name }), timeout: t('replay.lostOnTime', { name }) };
  return {
    title: titles[room.reason ?? ''] ?? t('replay.lostByAbsence', { name }),
    text: margin > 0 ? t('replay.couldHaveWon', { name, margin }) : t('replay.couldHaveTied', { name }),
  };
}

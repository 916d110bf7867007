// How a game's moves and margins are put in words.
/** @import { Mistake } from '../core/wire.js' */
/** @import { Review } from './review.js' */
/** @import { Replay } from './page.js' */
import { edgeText } from '../board/geometry.js';
import { locale, paragraphOf, said, t } from '../core/text.js';
import { swingAt } from './review.js';

/**
 * Returns the server's words, from the catalogue if it has all of them.
 * @param {Pick<Mistake, 'text' | 'phrase' | 'remedy' | 'outcome'>} sentence
 */
export function sentenceText({ text, phrase, remedy, outcome }) {
  const parts = [phrase, ...[remedy, outcome].filter(Boolean)].map((part) => said(part, ''));
  return parts.every(Boolean) ? paragraphOf(parts) : text;
}

/**
 * Words a margin of seat 0's, as in "Susan by 4".
 * @param {string[]} names
 * @param {number} margin
 */
export const marginText = (names, margin) =>
  margin === 0 ? t('replay.aTie') : t('replay.leadBy', { name: names[margin > 0 ? 0 : 1], margin: Math.abs(margin) });

/** A chance this near to a half favours nobody. */
const ABOUT_EVEN = 0.1;

/** @param {number} share from 0 to 1 */
export const percentText = (share) => share.toLocaleString(locale, { style: 'percent' });

/**
 * Words a chance of seat 0's, as in "Susan: 70%".
 * @param {string[]} names
 * @param {number} chance
 */
export function chanceText(names, chance) {
  if (Math.abs(chance - 0.5) <= ABOUT_EVEN) return t('replay.aboutEven');
  return t('replay.chanceOf', {
    name: names[chance > 0.5 ? 0 : 1],
    percent: percentText(Math.max(chance, 1 - chance)),
  });
}

/**
 * Reports whether the move at a ply came with the starting position, so that nobody here chose it.
 * @param {Replay} replay
 * @param {number} ply
 */
export const isInherited = ({ room }, ply) => ply < (room.inherited ?? 0);

/**
 * Names whoever chose the move at a ply: the player, or the bot that stood in for them.
 * @param {Replay} replay
 * @param {number} ply
 */
export function moverName({ room, names, end }, ply) {
  const name = names[end.plays[ply].seat];
  return room.standInPlies.includes(ply) ? t('replay.standIn', { name }) : name;
}

/**
 * Says what the move at a ply did to its player's prospects.
 * @param {Replay} replay
 * @param {Review} review
 * @param {number} ply
 */
export function damageText(replay, review, ply) {
  const [before, after] = swingAt(review, ply).map((margin) => (replay.end.plays[ply].seat === 0 ? margin : -margin));
  const name = moverName(replay, ply);
  if (!review.proofs.has(ply)) return t('replay.chanceFell', { name });
  if (before > 0 && after < 0) return t('replay.winToLoss', { name });
  if (before > 0 && after === 0) return t('replay.winToTie', { name });
  if (before === 0) return t('replay.tieToLoss', { name });
  return t('replay.dropped', { name, count: (before - after) / 2 });
}

/**
 * Describes the move that led to the position after ply moves.
 * @param {Replay} replay
 * @param {number} ply
 */
export function moveText(replay, ply) {
  const { end, last } = replay;
  const play = end.plays[ply - 1];
  if (!play) return t('replay.theStart');
  const [edge, name, count] = [edgeText(end, play.edge), moverName(replay, ply - 1), play.boxes.length];
  if (isInherited(replay, ply - 1)) return t('replay.moveInherited', { ply, last, edge });
  return count > 0
    ? t('replay.moveTook', { ply, last, name, edge, count })
    : t('replay.moveDrew', { ply, last, name, edge });
}

// Which built-in level a player should meet next. It follows from their games, so it is the same on every device.
/** @import { MyGames, Summary } from '../core/wire.js' */
import { LADDER, rankOf } from '../core/ladder.js';

const LOSSES_TO_STEP_DOWN = 2;

/**
 * Returns the level that a player met alone in a finished game, and how it went, or null for any other game.
 * @param {Pick<Summary, 'seats' | 'winners'>} game
 * @param {string} player
 */
export function againstBots({ seats, winners = [] }, player) {
  const own = seats.findIndex((seat) => seat.player === player);
  const rank = Math.min(...seats.filter((_, i) => i !== own).map((seat) => rankOf(seat.bot ?? '')));
  if (own < 0 || rank === 0 || winners.length === 0 || seats[own].standInMoves) return null;
  return { rank, won: winners.length === 1 && winners[0] === own, lost: !winners.includes(own) };
}

/**
 * Returns the level that suits a player, and the level that they have just beaten if that is what raised it.
 * A win at or above it raises it, and two losses in a row at or below it lower it.
 * @param {MyGames} [mine]
 */
export function suitedLevel({ games, player } = { games: [], player: '' }) {
  const rating = games
    .flatMap(({ seats }) => seats)
    .find((s) => s.player === player && s.rating && !s.provisional)?.rating;
  let rank = rating ? Math.max(LADDER.findLastIndex((rung) => rung.rating <= rating) + 1, 1) : rankOf('classic');
  let [beaten, losses] = [0, 0];
  for (const game of games.toReversed()) {
    const met = againstBots(game, player);
    if (met?.won && met.rank >= rank) [rank, beaten, losses] = [Math.min(met.rank + 1, LADDER.length), met.rank, 0];
    else if (met?.lost && met.rank <= rank) [beaten, losses] = [0, losses + 1];
    if (losses === LOSSES_TO_STEP_DOWN) [rank, losses] = [Math.max(rank - 1, 1), 0];
  }
  return { rank, beaten: beaten < rank ? beaten : 0 };
}

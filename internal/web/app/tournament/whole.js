/** @import { Tournament } from '../core/wire.js' */
import { useEffect, useState } from 'preact/hooks';
import { api } from '../core/api.js';
import { complain } from '../ui/notices.js';
import { isLeague } from './words.js';

/** The whole of a large field is asked for no more often than this. */
const REFRESH_MS = 3000;

/**
 * Returns a tournament with all its standings and games: in a large field the socket carries only the first.
 * @template {Tournament | undefined} Given
 * @param {Given} tournament
 * @param {boolean} wanted
 * @returns {Given}
 */
export function useWhole(tournament, wanted) {
  const [whole, setWhole] = useState(/** @type {Tournament | null} */ (null));
  const cut =
    wanted && tournament !== undefined && (tournament.standings.length < tournament.entrants || isLeague(tournament));
  const behind = cut && (!whole || whole.version < tournament.version);
  useEffect(() => {
    if (!behind) return;
    const ask = () => api(`api/tournaments/${tournament.code}`).then(setWhole, complain);
    if (!whole) ask();
    const timer = setInterval(ask, REFRESH_MS);
    return () => clearInterval(timer);
  }, [behind]);
  return cut && whole ? { ...tournament, standings: whole.standings, games: whole.games } : tournament;
}

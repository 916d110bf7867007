/** @import { Group, Tournament } from '../core/wire.js' */
import { useEffect, useState } from 'preact/hooks';
import { api } from '../core/api.js';
import { account } from '../core/profile.js';
import { useStore } from '../core/store.js';
import { shownName } from '../core/text.js';

const NONE = /** @type {Map<string, string | undefined>} */ (new Map());

/**
 * Returns a tournament with its players' names as this reader should see them: made-up ones in their language,
 * and if wanted a class's real ones, which the server gives only to its teachers.
 * @template {Tournament | undefined} Given
 * @param {Given} tournament
 * @param {boolean} wanted
 * @returns {Given}
 */
export function useShownNames(tournament, wanted) {
  const token = useStore(account)?.token;
  const [known, setKnown] = useState({ token, names: NONE });
  const group = wanted && token && tournament?.class ? tournament.group : undefined;
  const names = group && known.token === token ? known.names : NONE;
  const unnamed = tournament?.standings.filter(({ player }) => !names.has(player)).length;
  useEffect(() => {
    if (!group || !unnamed) return;
    const keep = (/** @type {Group} */ { members }) =>
      setKnown({ token, names: new Map(members.map(({ player, name }) => [player, name])) });
    api(`api/groups/${group}`).then(keep, () => {}); // The handles stay.
  }, [group, token, unnamed]);
  if (!tournament) return tournament;
  return {
    ...tournament,
    standings: tournament.standings.map((line) => ({ ...line, name: names.get(line.player) ?? shownName(line.name) })),
    games: tournament.games.map((game) => ({
      ...game,
      names: game.names.map((name, seat) => names.get(game.players[seat]) ?? shownName(name)),
    })),
  };
}

/** @import { Room } from '../core/wire.js' */
import { h } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { navigate } from '../core/router.js';
import { t } from '../core/text.js';
import { Button } from '../ui/controls.js';
import { usePlace } from './feed.js';
import { pointsText } from './words.js';

/** How long a result stays on the screen before the standings. */
const RESULT_MS = 6000;

/**
 * The tournament's line in one of its rooms. It leads back to the standings after the game.
 * @param {{room: Room}} props
 */
export function TournamentBanner({ room }) {
  const page = `t/${room.tournament}`;
  const place = usePlace(room.tournament ?? '');
  const over = room.status === 'finished';
  const [returning, setReturning] = useState(!over);
  useEffect(() => {
    const timer = over && returning ? setTimeout(() => navigate(page), RESULT_MS) : 0;
    return () => clearTimeout(timer);
  }, [over, returning]);

  const words = () => {
    if (over && returning) return t('event.returning');
    if (!over && place?.status === 'finished') return t('event.overtime');
    if (!place?.standing) return t('event.aGame');
    return t('event.rankAndPoints', { rank: place.standing.rank, points: pointsText(place.standing.points) });
  };
  return h(
    'div',
    { class: 'tournament-banner' },
    h('p', null, words()),
    over && returning && h(Button, { kind: 'quiet', onClick: () => setReturning(false) }, t('event.stay')),
    h('a', { class: 'button quiet', href: page }, t('event.standings')),
  );
}

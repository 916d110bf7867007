/** @import { Play } from '../board/position.js' */
import { useEffect } from 'preact/hooks';

const MOVE_MS = 750;

/** The boxes of a chain fall faster than other moves come. */
const CAPTURE_MS = 320;

/**
 * Steps through moves at a pace that can be followed, while playing is true and there is one left.
 * @param {Play[]} plays
 * @param {number} ply how many are shown
 * @param {boolean} playing
 * @param {(ply: number) => void} show
 */
export function usePlayback(plays, ply, playing, show) {
  useEffect(() => {
    if (!playing || ply >= plays.length) return;
    const following = plays[ply].boxes.length > 0 && plays[ply - 1]?.seat === plays[ply].seat;
    const timer = setTimeout(show, following ? CAPTURE_MS : MOVE_MS, ply + 1);
    return () => clearTimeout(timer);
  }, [plays, ply, playing]);
}

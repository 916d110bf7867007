// Takes a player to each of their games as it begins, from whichever page they have wandered to.
import { useLayoutEffect, useMemo } from 'preact/hooks';
import { inLiveGame } from '../core/me.js';
import { navigate, path } from '../core/router.js';
import { sound } from '../core/sound.js';
import { useStore } from '../core/store.js';
import { Feed } from './feed.js';

/** How long a room stays on the screen, so that its result can be read, when the next game is waiting. */
const RESULT_MS = 2500;

/** @type {Set<string>} the rooms that this tab has been to, so that a player who leaves one is not pulled back */
export const visited = new Set();

/** @type {Map<string, Guide>} by the tournament's code */
const guides = new Map();

/** Follows one's place in a tournament, for as long as a page shows it or there may be games to come. */
class Guide {
  feed = new Feed();
  #code;
  #pages = 1;
  #timer = 0;
  #unfollow;

  /** @param {string} code */
  constructor(code) {
    this.#code = code;
    this.feed.follow(code ? [`place:${code}`] : []);
    this.#unfollow = [this.feed.state, inLiveGame].map((store) => store.follow(() => this.#look()));
  }

  /** @param {number} change in the number of pages that show the place */
  count(change) {
    this.#pages += change;
    this.#look();
    return this;
  }

  #look() {
    const { place, failed } = this.feed.state.value;
    const room = place?.game?.room;
    clearTimeout(this.#timer);
    if (room && !visited.has(room) && !inLiveGame.value) {
      const go = () => {
        if (visited.has(room)) return;
        visited.add(room);
        sound('start');
        navigate(`r/${room}`);
      };
      this.#timer = setTimeout(go, path.value.startsWith('r/') ? RESULT_MS : 0);
    } else if (this.#pages === 0 && (failed || !place?.standing || place.status === 'finished')) {
      for (const unfollow of this.#unfollow) unfollow();
      this.feed.close();
      guides.delete(this.#code);
    }
  }
}

/**
 * Returns this player's place in a tournament, and from now on leads them to their games.
 * @param {string} code
 */
export function usePlace(code) {
  const guide = useMemo(() => guides.get(code)?.count(1) ?? new Guide(code), [code]);
  guides.set(code, guide);
  useLayoutEffect(() => () => void guide.count(-1), [guide]);
  return useStore(guide.feed.state).place;
}

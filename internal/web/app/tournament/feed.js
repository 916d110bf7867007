// One socket that follows a tournament, a player's place in it, and any number of its boards.
/** @import { Refusal } from '../core/api.js' */
/** @import { Command, MoveEvent, Pairing, Place, PlaceUpdateEvent, Room, TopicWelcomeEvent, Tournament, TournamentUpdateEvent, UpdateEvent } from '../core/wire.js' */
import { useEffect, useLayoutEffect, useState } from 'preact/hooks';
import { api, firstAnswer } from '../core/api.js';
import { Connection } from '../core/connection.js';
import { expectNews } from '../core/me.js';
import { Store, useStore } from '../core/store.js';

const RETRY_MS = 3000;

/** @typedef {Room & {heardAt: number}} LiveRoom heardAt is when its clocks were read, by performance.now */

/**
 * @typedef {object} Live
 * @property {Tournament} [tournament]
 * @property {Place} [place]
 * @property {Record<string, LiveRoom>} rooms by code
 * @property {number} skew how far the server's clock is ahead of this device's, in ms
 * @property {boolean} [lost] the link is down
 * @property {Refusal} [failed] why there is no tournament to show
 */

/** @typedef {(TopicWelcomeEvent | TournamentUpdateEvent | PlaceUpdateEvent | UpdateEvent | MoveEvent) & {topic: string}} TopicEvent */

export class Feed {
  state = new Store(/** @type {Live} */ ({ rooms: {}, skew: 0 }));

  /** @type {string[]} */
  #wanted = [];

  /** @type {Set<string>} what this link has asked for */
  #asked = new Set();
  #asking = false;
  #retry = 0;

  /** @type {Connection<TopicEvent>} */
  #connection = new Connection('api/ws', {
    event: (event) => this.#receive(event),
    lost: () => this.#change({ lost: true }),
    ended: (failed) => this.#change({ failed }),
  });

  /** @param {string[]} topics */
  follow(topics) {
    this.#wanted = topics;
    this.#catchUp();
  }

  close() {
    clearTimeout(this.#retry);
    this.#connection.close();
  }

  /** @param {Partial<Live>} changes */
  #change(changes) {
    this.state.set({ ...this.state.value, ...changes });
  }

  /** Subscribes and unsubscribes, one topic at a time, until the link has the topics that are wanted. */
  async #catchUp() {
    const unwanted = [...this.#asked].find((topic) => !this.#wanted.includes(topic));
    const topic = unwanted ?? this.#wanted.find((wanted) => !this.#asked.has(wanted));
    if (this.#asking || !topic) return;
    this.#asking = true;
    const command = { type: unwanted ? 'unsubscribe' : 'subscribe', topic };
    /** @type {Refusal | undefined} */
    const refused = await this.#connection.send(/** @type {Command} */ (command)).catch((why) => why);
    this.#asking = false;
    if (refused?.code === 'rate_limited') {
      this.#retry = setTimeout(() => this.#catchUp(), RETRY_MS);
      return;
    }
    const [kind, code] = topic.split(':');
    if (unwanted) {
      this.#asked.delete(topic);
      const { [code]: _, ...rooms } = this.state.value.rooms;
      this.#change({ rooms });
    } else {
      this.#asked.add(topic);
      // What a class's teacher or pupil was shown goes once the link is no longer theirs.
      if (refused?.code === 'not_found' && kind === 'tournament') this.#change({ tournament: undefined });
      if (refused && kind !== 'room') this.#change({ failed: refused });
    }
    this.#catchUp();
  }

  /** @param {TopicEvent} event */
  #receive(event) {
    const { rooms } = this.state.value;
    const show = (/** @type {Room} */ room) =>
      this.#change({ rooms: { ...rooms, [room.code]: { ...room, heardAt: performance.now() } } });
    if (event.type === 'welcome') {
      this.#change({ lost: false, skew: Date.parse(event.now) - Date.now() });
      this.#asked.clear();
      this.#catchUp();
    } else if (event.type === 'tournament') {
      this.#change({ tournament: event.tournament });
    } else if (event.type === 'place') {
      this.#change({ place: event.place });
    } else if (event.type === 'room') {
      show(event.room);
    } else if (event.type === 'move') {
      const { edge, scores, turn, clocks } = event;
      const room = rooms[event.topic.split(':')[1]];
      if (room) show({ ...room, moves: [...room.moves, edge], scores, turn, clocks });
    }
  }
}

/**
 * Follows topics for as long as the component is shown.
 * @param {(live: Live) => string[]} topicsOf may depend on what has arrived so far
 */
export function useFeed(topicsOf) {
  const [feed] = useState(() => new Feed());
  const live = useStore(feed.state);
  const topics = topicsOf(live);
  useEffect(() => feed.follow(topics), [topics.join()]);
  useEffect(() => () => feed.close(), []);
  return live;
}

/**
 * Returns this player's place in a tournament. An entrant listens from then on, so as to be called to each game.
 * @param {string} code
 */
export function usePlace(code) {
  const { place } = useFeed(() => (code ? [`place:${code}`] : []));
  const entered = place?.standing && place.status !== 'finished';
  useEffect(() => void (entered && expectNews()), [entered]);
  return place;
}

/**
 * Returns a tournament if it came with the page, and the player's place in it after one round trip. A socket takes three.
 * @param {string} code
 */
export function useFirstLook(code) {
  const [event] = useState(() => /** @type {TournamentUpdateEvent | undefined} */ (firstAnswer(`tournament:${code}`)));
  const [place, setPlace] = useState(/** @type {Place | undefined} */ (undefined));
  useLayoutEffect(() => void (event && api(`api/tournaments/${code}/me`).then(setPlace, () => {})), []);
  return { tournament: event?.tournament, place };
}

/**
 * Returns the games whose boards are worth showing, in their own order. One that is over gives way to
 * one that is not.
 * @param {Tournament | undefined} tournament
 * @param {number} most
 * @returns {Pairing[]}
 */
export function featured(tournament, most) {
  const games = tournament && tournament.status !== 'finished' ? tournament.games : [];
  const playing = games.filter((game) => game.status === 'playing');
  const chosen = new Set([...new Set([...playing, ...games])].slice(0, most));
  return games.filter((game) => chosen.has(game));
}

/** @param {Pairing[]} games */
export const roomTopics = (games) => games.map((game) => `room:${game.room}`);

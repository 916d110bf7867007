/** @import { Refusal } from '../core/api.js' */
/** @import { ChatLine, Command, MoveEvent, Room, ServerEvent } from '../core/types.js' */
import { seatWanted } from '../core/api.js';
import { Connection } from '../core/connection.js';
import { Store } from '../core/store.js';
import { complain, errorText, toast } from '../ui/notices.js';

const CHAT_KEPT = 200;

/** @typedef {{game: number, ply: number, edge: number}} QueuedMove */

/**
 * @typedef {object} State
 * @property {Room | null} room null until the first welcome
 * @property {boolean} sitting on the way to a seat that was asked for before arriving
 * @property {boolean} reconnecting
 * @property {Refusal | null} ended why the server will not have this player in the room
 * @property {string} player
 * @property {string} name what the server calls this player
 * @property {(ChatLine & {key: number})[]} chat
 * @property {string[]} removed the players whom this host has put out
 * @property {QueuedMove[]} queue own moves that the server has yet to confirm
 * @property {number} heardAt performance.now() when the room's clocks and countdown were true
 */

/**
 * One player's presence in one room.
 * @extends {Store<State>}
 */
export class Session extends Store {
  #connection;
  #lines = 0;

  /** @param {string} code */
  constructor(code) {
    const sitting = seatWanted.delete(code);
    super({
      room: null,
      sitting,
      reconnecting: false,
      ended: null,
      player: '',
      name: '',
      chat: [],
      removed: [],
      queue: [],
      heardAt: 0,
    });
    this.#connection = new Connection(`api/rooms/${code}/ws`, {
      event: (/** @type {ServerEvent} */ event) => this.#apply(event),
      lost: () => this.#update({ reconnecting: true }),
      ended: (ended) => this.#update({ ended }),
    });
    if (sitting) this.tell({ type: 'sit' }).then(() => this.#update({ sitting: false }));
  }

  close() {
    this.#connection.close();
  }

  /**
   * Sends a command, and rejects if it is refused.
   * @param {Command} command
   */
  ask(command) {
    return this.#connection.send(command);
  }

  /**
   * Sends a command, and shows why if it is refused.
   * @param {Command} command
   */
  tell(command) {
    return this.ask(command).catch(complain);
  }

  /**
   * Puts someone out of the room. No event says so of a spectator, so it is noted here.
   * @param {string} player
   */
  async remove(player) {
    await this.ask({ type: 'remove', player });
    this.#update({ removed: [...this.value.removed, player] });
  }

  /**
   * Queues a move. Each is sent once the one before is confirmed, so a refusal takes back the rest.
   * @param {QueuedMove} move
   */
  async play(move) {
    this.#update({ queue: [...this.value.queue, move] });
    if (this.value.queue.length > 1) return;
    try {
      while (this.value.queue.length > 0) {
        await this.ask({ type: 'move', ...this.value.queue[0] });
        this.#update({ queue: this.value.queue.slice(1) });
      }
    } catch (error) {
      this.#update({ queue: [] });
      toast(`Your move was taken back. ${errorText(error)}`);
    }
  }

  /** @param {ServerEvent} event */
  #apply(event) {
    const { room, chat } = this.value;
    const heardAt = performance.now();
    const keyed = (/** @type {ChatLine} */ line) => ({ ...line, key: this.#lines++ });
    if (event.type === 'welcome') {
      const { player, name } = event;
      // Lines already shown keep their keys, or a screen reader would read them all again.
      const shown = [...chat];
      const lines = event.chat.map((line) => {
        const i = shown.findIndex((old) => old.player === line.player && old.text === line.text);
        return i < 0 ? keyed(line) : shown.splice(i, 1)[0];
      });
      this.#update({ room: event.room, player, name, chat: lines, reconnecting: false, heardAt });
    } else if (event.type === 'room') {
      this.#update({ room: event.room, heardAt });
    } else if (event.type === 'chat') {
      this.#update({ chat: [...chat, keyed(event)].slice(-CHAT_KEPT) });
    } else if (event.type === 'spectators' && room) {
      this.#update({ room: { ...room, spectators: event.count } });
    } else if (event.type === 'move' && room) {
      this.#continue(room, event);
    }
  }

  /**
   * @param {Room} room
   * @param {MoveEvent} move
   */
  #continue(room, { game, ply, edge, scores, turn, clocks }) {
    if (game !== room.game || ply !== room.moves.length) this.#connection.restart();
    else
      this.#update({
        room: { ...room, moves: [...room.moves, edge], scores, turn, clocks },
        heardAt: performance.now(),
      });
  }

  /** @param {Partial<State>} changes */
  #update(changes) {
    this.set({ ...this.value, ...changes });
  }
}

/**
 * Returns the queued edges that the room does not hold yet, if they still follow on from it.
 * @param {Room} room
 * @param {QueuedMove[]} queue
 */
export function pendingEdges(room, queue) {
  const ahead = queue.filter(({ game, ply }) => game === room.game && ply >= room.moves.length);
  return ahead[0]?.ply === room.moves.length ? ahead.map(({ edge }) => edge) : [];
}

/** @import { ServerEvent } from './state.js' */
/** @import { Command, Room } from '../core/wire.js' */
/** @import { Action, QueuedMove, State } from './state.js' */
import { api, firstAnswer, Refusal, request, seatWanted } from '../core/api.js';
import { Connection } from '../core/connection.js';
import { mayLeaveGames } from '../core/leaving.js';
import { expectNews, ownNeeds } from '../core/me.js';
import { account, newGuest, preferences } from '../core/profile.js';
import { sound } from '../core/sound.js';
import { forget, recall, remember } from '../core/storage.js';
import { Store } from '../core/store.js';
import { t } from '../core/text.js';
import { complain, errorText, toast } from '../ui/notices.js';
import { INITIAL, reduce } from './state.js';

/**
 * One player's connection to one room, and the state that follows from it.
 * @extends {Store<State>}
 */
export class Session extends Store {
  #connection;
  #unfollow;
  #resignation = new AbortController();

  /** @param {string} code */
  constructor(code) {
    super({ ...INITIAL, sitting: seatWanted.delete(code) });
    this.#showAtOnce(firstAnswer(`api/rooms/${code}`));
    this.#connection = this.#connect(code);
    let wasNeeded = false;
    this.#unfollow = ownNeeds.follow((needs) => {
      if (document.hidden && needs.some(({ room, present }) => room === code && !present)) this.#glance(code);
      const needed = needs.some(({ room }) => room === code);
      if (needed && !wasNeeded && this.value.ended?.code === 'removed') this.#comeBack(code);
      wasNeeded = needed;
    });
    if (this.value.sitting) this.tell({ type: 'sit' }).then(() => this.#dispatch({ type: 'sat' }));
  }

  /**
   * @param {string} code
   * @returns {Connection<ServerEvent>}
   */
  #connect(code) {
    return new Connection(`api/rooms/${code}/ws`, {
      event: (/** @type {ServerEvent} */ event) => {
        this.#dispatch(event);
        if (event.type === 'welcome' && !account.value && !event.room.tournament) remember('guest', event.player);
        if (event.type === 'welcome' || event.type === 'room') this.#noteSeat(event.type === 'welcome');
        if (this.value.outOfStep) this.#connection.restart();
      },
      // Whoever is connected to a slow game is taken to be looking at it, and gets no notification.
      mayRest: () => Boolean(this.value.room?.days) && this.value.room?.status !== 'finished',
      lost: (why) => this.#lost(why),
      ended: (why) => {
        this.#dispatch({ type: 'ended', why });
        if (why.code === 'removed') expectNews(); // The owner may undo that.
      },
    });
  }

  /**
   * Returns a player who was let back in to their seat, before a stand-in plays it.
   * @param {string} code
   */
  #comeBack(code) {
    sound('start');
    this.set(INITIAL);
    this.#connection = this.#connect(code);
  }

  close() {
    this.#connection.close();
    this.#unfollow();
  }

  /**
   * Shows a newcomer the room that came with the page, two round trips before the welcome. Whoever may have
   * a part in it waits, since they would act on what they saw.
   * @param {Room} [room]
   */
  #showAtOnce(room) {
    const player = account.value?.player ?? (newGuest ? 'new' : recall('guest'));
    if (!room || !player || [room.host, room.owner, ...room.seats.map((seat) => seat.player)].includes(player)) return;
    this.#dispatch({ type: 'welcome', room, player, name: '', token: '', chat: [] });
  }

  /**
   * Brings a hidden page up to date without connecting, so that its tab's title is true.
   * @param {string} code
   */
  async #glance(code) {
    const room = await api(`api/rooms/${code}`).catch(() => null);
    if (room && document.hidden) this.#dispatch({ type: 'room', room });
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
   * Takes a seat under the name that this player goes by now, which may not be the one that they came with.
   * @param {number} [seat]
   */
  async sit(seat) {
    if (await this.#mayBegin()) await this.ask({ type: 'sit', seat, name: preferences.value.name });
  }

  /** @param {number} game the one that has ended */
  async offerRematch(game) {
    if (await this.#mayBegin()) await this.tell({ type: 'rematch', game });
  }

  /** Resolves to whether a game may begin here. A slow one costs no other game anything. */
  async #mayBegin() {
    return Boolean(this.value.room?.days) || mayLeaveGames();
  }

  /**
   * Queues a move. Each is sent once the one before is confirmed, so a refusal takes back the rest.
   * @param {QueuedMove} move
   */
  async play(move) {
    this.#dispatch({ type: 'queued', move });
    if (this.value.queue.length > 1) return;
    try {
      while (this.value.queue.length > 0) {
        await this.ask({ type: 'move', ...this.value.queue[0] });
        this.#dispatch({ type: 'confirmed' });
      }
    } catch (error) {
      this.#dispatch({ type: 'refused' });
      const late = error instanceof Refusal && error.code === 'stale';
      toast(late ? t('room.moveTooLate') : t('room.moveRefused', { reason: errorText(error) }));
    }
  }

  /**
   * @param {number} game
   * @param {number} seat
   */
  async resign(game, seat) {
    this.#resignation = new AbortController();
    const { signal } = this.#resignation;
    this.#dispatch({ type: 'resigning', pending: true });
    await this.#connection
      .send({ type: 'resign', game, seat }, signal)
      .catch((error) => signal.aborted || complain(error));
    this.#dispatch({ type: 'resigning', pending: false });
  }

  /** Stops sending a resignation that the server has not confirmed. */
  withdrawResignation() {
    this.#resignation.abort();
  }

  /** @param {Refusal | null} why */
  async #lost(why) {
    if (why || !this.#isDown()) return this.#dispatch({ type: 'lost', outage: why?.outage ?? false });
    // A socket that fails to open does not say whether the network or the service is down, but a request does.
    const outage = await request('api/info').then(
      () => false,
      (refusal) => refusal.outage,
    );
    if (this.#isDown()) this.#dispatch({ type: 'lost', outage });
  }

  /**
   * Remembers a seat at a table that is waiting, so that a player who finds it gone is told, after a reload too.
   * @param {boolean} arriving
   */
  #noteSeat(arriving) {
    const { room, player } = this.value;
    const seated = room?.seats.some((seat) => seat.player === player);
    if (seated && room?.status === 'waiting') return remember('seat', `${room.code} ${player}`);
    if (recall('seat') !== `${room?.code} ${player}`) return;
    forget('seat');
    if (arriving && !seated) this.#dispatch({ type: 'unseated' });
  }

  #isDown() {
    return this.value.link !== 'up';
  }

  /** @param {Action} action */
  #dispatch(action) {
    this.set(reduce(this.value, action, performance.now()));
  }
}

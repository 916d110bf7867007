/** @import { Socket } from './device.js' */
/** @import { Command, ErrorEvent, OKEvent } from './wire.js' */
import { loadEngine, Refusal } from './api.js';
import { deviceSocket, isDeviceRoom } from './device.js';
import { account, loseSession, preferences, randomText, token } from './profile.js';
import { base } from './router.js';
import { t } from './text.js';

const FIRST_RETRY_MS = 250;
const LAST_RETRY_MS = 5000;
const RESEND_MS = 700;

/** The most that is added to the pause when a server says that it has too much to do. */
const CROWDED_MS = 10_000;

/** After this much silence the page sends a ping: it cannot see the server's. */
const QUIET_MS = 8000;

/** How long the server has to answer before the socket counts as dead. */
const ANSWER_MS = 5000;
const WELCOME_MS = 10_000;

/** After this many `unavailable` in a row, a new socket may reach a server that still has its store. */
const MAX_UNAVAILABLE = 3;

/** The most commands that may wait for a reply. */
const MAX_UNCONFIRMED = 32;

const CLOSE_SIGNED_OUT = 4401;

/** @typedef {OKEvent | ErrorEvent} Reply */

/**
 * @template Event
 * @typedef {object} Listener
 * @property {(event: Event) => void} event gets all but the replies to commands; 'welcome' opens each new link
 * @property {(why: Refusal | null) => void} [lost] the link is down, and being restored
 * @property {(why: Refusal) => void} [ended] the server said not to come back
 * @property {() => boolean} [mayRest] whether to hang up for as long as the page is hidden
 * @property {() => object} [hello] returns more fields for each hello
 */

/** @typedef {{command: Command, resolve: () => void, reject: (why: unknown) => void}} Queued */

/**
 * A socket to the server, which reconnects by itself, and again as someone else after a sign-in or a
 * sign-out. Commands take effect in the order given: each is sent until it has a reply, and only then the next.
 * @template {{type: string}} Event
 */
export class Connection {
  #route;
  #listener;
  #lifetime = new AbortController();

  /** @type {Socket | null} */
  #socket = null;
  #token = token();
  #welcomed = false;
  #awaitingAnswer = false;
  #failures = 0;
  #unavailable = 0;

  /** @type {Refusal | null} the latest refusal on this socket */
  #lastError = null;

  /** The timer for the next attempt, the next ping, or giving up on an answer. */
  #timer = 0;
  #resendTimer = 0;

  /** @type {Queued[]} only the first may have been sent */
  #queue = [];

  /**
   * @param {string} route such as 'api/rooms/CODE/ws'
   * @param {Listener<Event>} listener
   */
  constructor(route, listener) {
    this.#route = route;
    this.#listener = listener;
    const options = { signal: this.#lifetime.signal };
    // A page in the back/forward cache would keep its socket, and its player would seem present.
    addEventListener('pagehide', () => this.#hangUp(), options);
    addEventListener('pageshow', (event) => event.persisted && this.restart(), options);
    addEventListener('online', () => this.#check(), options);
    addEventListener('offline', () => this.#check(), options);
    document.addEventListener('visibilitychange', () => (document.hidden ? this.#rest() : this.#check()), options);
    const unfollow = account.follow(() => this.#token === token() || this.restart());
    options.signal.addEventListener('abort', unfollow);
    this.#dial();
  }

  /**
   * Resolves when the command has taken effect, or rejects with a Refusal.
   * @param {Command} command
   * @param {AbortSignal} [signal] stops the command from being sent again; a copy already sent may still take effect
   * @returns {Promise<void>}
   */
  send(command, signal) {
    return new Promise((resolve, reject) => {
      if (this.#queue.length >= MAX_UNCONFIRMED) throw new Refusal('unavailable', t('app.stillReconnecting'));
      const queued = { command: { ...command, id: randomText(8) }, resolve, reject };
      signal?.addEventListener('abort', () => {
        this.#dequeue(queued);
        reject(signal.reason);
      });
      if (this.#queue.push(queued) === 1) this.#transmit();
    });
  }

  /** Opens a new socket after a pause, and so gets a new welcome. */
  restart() {
    const why = this.#lastError;
    const extra = why?.code === 'rate_limited' && !this.#welcomed ? Math.random() * CROWDED_MS : 0;
    this.#hangUp();
    this.#listener.lost?.(why);
    const delay = Math.min(FIRST_RETRY_MS * 2 ** this.#failures++, LAST_RETRY_MS);
    this.#after(delay * (0.5 + Math.random() / 2) + extra, () => this.#dial());
  }

  close() {
    this.#lifetime.abort();
    this.#hangUp();
  }

  #dial() {
    const socket = isDeviceRoom(this.#route)
      ? deviceSocket(this.#route, loadEngine())
      : new WebSocket(new URL(this.#route, base).href.replace(/^http/, 'ws'));
    this.#socket = socket;
    this.#token = token();
    socket.onopen = () => {
      const hello = { type: 'hello', name: preferences.value.name, token: this.#token, ...this.#listener.hello?.() };
      socket.send(JSON.stringify(hello));
    };
    socket.onmessage = ({ data }) => this.#receive(JSON.parse(data));
    socket.onclose = ({ code }) => {
      if (code < 4000) return this.restart();
      if (code === CLOSE_SIGNED_OUT && account.value) return loseSession(); // which reconnects as the guest
      const why = this.#lastError ?? new Refusal('bad_request', t('app.connectionClosed'));
      this.close();
      why.worded().then(this.#listener.ended);
    };
    this.#after(WELCOME_MS, () => this.restart());
  }

  #hangUp() {
    clearTimeout(this.#timer);
    clearTimeout(this.#resendTimer);
    if (this.#socket) Object.assign(this.#socket, { onopen: null, onmessage: null, onclose: null }).close(1000);
    this.#socket = this.#lastError = null;
    this.#unavailable = 0;
    this.#welcomed = this.#awaitingAnswer = false;
  }

  /** Finds out now whether the link works, as after a phone's sleep. */
  #check() {
    if (this.#socket) this.#write({ type: 'ping', id: 'alive' });
    else this.#dial();
  }

  /** @param {Event} event */
  #receive(event) {
    this.#awaitingAnswer = false;
    this.#after(QUIET_MS, () => this.#check());
    if (event.type === 'ok' || event.type === 'error') this.#settle(/** @type {Event & Reply} */ (event));
    else this.#pass(event);
    if (document.hidden) this.#rest();
  }

  #rest() {
    if (this.#welcomed && this.#queue.length === 0 && this.#listener.mayRest?.()) this.#hangUp();
  }

  /** @param {Event} event */
  #pass(event) {
    if (event.type === 'welcome') {
      this.#welcomed = true;
      this.#failures = 0;
      this.#transmit();
    }
    this.#listener.event(event);
  }

  /** @param {Reply} reply */
  #settle(reply) {
    const refusal = reply.type === 'error' ? Refusal.from(reply) : null;
    const queued = this.#queue[0]?.command.id === reply.id ? this.#queue[0] : undefined;
    if (refusal || queued) this.#lastError = refusal;
    if (!queued) return;

    this.#unavailable = refusal?.code === 'unavailable' ? this.#unavailable + 1 : 0;
    if (this.#unavailable >= MAX_UNAVAILABLE) return this.restart();
    if (this.#unavailable > 0 || (refusal?.code === 'rate_limited' && queued.command.type === 'move')) {
      this.#resendTimer = setTimeout(() => this.#transmit(), RESEND_MS);
      return;
    }
    this.#dequeue(queued);
    if (refusal) refusal.worded().then(queued.reject);
    else queued.resolve();
  }

  /** @param {Queued} queued */
  #dequeue(queued) {
    const wasFirst = this.#queue[0] === queued;
    this.#queue = this.#queue.filter((other) => other !== queued);
    if (wasFirst) this.#transmit();
  }

  #transmit() {
    clearTimeout(this.#resendTimer);
    if (this.#queue.length > 0) this.#write(this.#queue[0].command);
  }

  /** @param {Command} command */
  #write(command) {
    if (!this.#welcomed) return;
    if (this.#socket?.readyState === WebSocket.OPEN) this.#socket.send(JSON.stringify(command));
    if (!this.#awaitingAnswer) this.#after(ANSWER_MS, () => this.restart());
    this.#awaitingAnswer = true;
  }

  /**
   * @param {number} ms
   * @param {() => void} action
   */
  #after(ms, action) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(action, ms);
  }
}

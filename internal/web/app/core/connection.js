/** @import { Command, ServerEvent } from './types.js' */
import { Refusal } from './api.js';
import { preferences, randomText, token } from './profile.js';
import { base } from './router.js';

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

/**
 * @typedef {object} Listener
 * @property {(event: ServerEvent) => void} event
 * @property {() => void} lost the link is down, and being restored
 * @property {(why: Refusal) => void} ended the server said not to come back
 */

/** A room's socket. It reconnects, and sends each command until the server has replied to it. */
export class Connection {
  #url;
  #listener;
  #lifetime = new AbortController();

  /** @type {WebSocket | null} */
  #socket = null;
  #welcomed = false;
  #turnedAway = false;
  #awaitingAnswer = false;
  #failures = 0;
  #unavailable = 0;
  #lastError = new Refusal('bad_request', 'The server closed the connection.');

  /** The one timer: for the next attempt, the next ping, or giving up on an answer. */
  #timer = 0;

  /** @type {Map<string, {command: Command, resolve: () => void, reject: (why: Refusal) => void}>} */
  #unconfirmed = new Map();

  /**
   * @param {string} code
   * @param {Listener} listener
   */
  constructor(code, listener) {
    this.#url = new URL(`api/rooms/${code}/ws`, base).href.replace(/^http/, 'ws');
    this.#listener = listener;
    const options = { signal: this.#lifetime.signal };
    // A page in the back/forward cache would keep its socket, and its player would seem present.
    addEventListener('pagehide', () => this.#hangUp(), options);
    addEventListener('pageshow', (event) => event.persisted && this.restart(), options);
    addEventListener('online', () => this.#check(), options);
    addEventListener('offline', () => this.#check(), options);
    document.addEventListener('visibilitychange', () => document.hidden || this.#check(), options);
    this.#dial();
  }

  /**
   * Resolves when the command has taken effect, or rejects with a Refusal.
   * @param {Command} command
   * @returns {Promise<void>}
   */
  send(command) {
    return new Promise((resolve, reject) => {
      if (this.#unconfirmed.size >= MAX_UNCONFIRMED) {
        reject(new Refusal('unavailable', 'Still reconnecting. Try again in a moment.'));
        return;
      }
      const id = randomText(8);
      this.#unconfirmed.set(id, { command: { ...command, id }, resolve, reject });
      this.#transmit(id);
    });
  }

  /** Starts afresh, and so learns the true state of the room. */
  restart() {
    const extra = this.#turnedAway ? Math.random() * CROWDED_MS : 0;
    this.#hangUp();
    this.#listener.lost();
    const delay = Math.min(FIRST_RETRY_MS * 2 ** this.#failures++, LAST_RETRY_MS);
    this.#after(delay * (0.5 + Math.random() / 2) + extra, () => this.#dial());
  }

  close() {
    this.#lifetime.abort();
    this.#hangUp();
  }

  #dial() {
    const socket = new WebSocket(this.#url);
    this.#socket = socket;
    socket.onopen = () => socket.send(JSON.stringify({ type: 'hello', name: preferences.value.name, token }));
    socket.onmessage = ({ data }) => this.#receive(JSON.parse(data));
    socket.onclose = ({ code }) => {
      if (code < 4000) return this.restart();
      this.close();
      this.#listener.ended(this.#lastError);
    };
    this.#after(WELCOME_MS, () => this.restart());
  }

  #hangUp() {
    clearTimeout(this.#timer);
    if (this.#socket) Object.assign(this.#socket, { onopen: null, onmessage: null, onclose: null }).close(1000);
    this.#socket = null;
    this.#unavailable = 0;
    this.#welcomed = this.#turnedAway = this.#awaitingAnswer = false;
  }

  /** Finds out now whether the link works, as after a phone's sleep. */
  #check() {
    if (this.#socket) this.#write({ type: 'ping', id: 'alive' });
    else this.#dial();
  }

  /** @param {ServerEvent} event */
  #receive(event) {
    this.#awaitingAnswer = false;
    this.#after(QUIET_MS, () => this.#check());
    if (event.type === 'ok' || event.type === 'error') return this.#settle(event);
    if (event.type === 'welcome') {
      this.#welcomed = true;
      this.#failures = 0;
      for (const id of this.#unconfirmed.keys()) this.#transmit(id);
    }
    this.#listener.event(event);
  }

  /** @param {ServerEvent & {type: 'ok' | 'error'}} reply */
  #settle(reply) {
    const id = reply.id ?? '';
    const waiting = this.#unconfirmed.get(id);
    if (reply.type === 'error' && reply.code === 'unavailable') this.#unavailable++;
    else if (waiting) this.#unavailable = 0;
    if (this.#unavailable >= MAX_UNAVAILABLE) return this.restart();

    if (reply.type === 'error') {
      this.#lastError = new Refusal(reply.code, reply.message);
      this.#turnedAway = reply.code === 'rate_limited' && !this.#welcomed;
      const tooFast = reply.code === 'rate_limited' && waiting?.command.type === 'move';
      if (reply.code === 'unavailable' || tooFast) {
        setTimeout(() => this.#transmit(id), RESEND_MS);
        return;
      }
    }
    this.#unconfirmed.delete(id);
    if (reply.type === 'ok') waiting?.resolve();
    else waiting?.reject(this.#lastError);
  }

  /** @param {string} id */
  #transmit(id) {
    const waiting = this.#unconfirmed.get(id);
    if (waiting) this.#write(waiting.command);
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

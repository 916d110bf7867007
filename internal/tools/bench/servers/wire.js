// The driver's side of HTTP, and of the WebSocket messages that Doublecross and the floor share.
import { once } from 'node:events';
import { WebSocket } from 'ws';

/**
 * @param {string} url
 * @param {object} body
 * @returns {Promise<Record<string, string>>}
 */
export async function post(url, body) {
  const headers = { 'content-type': 'application/json' };
  const response = await fetch(url, { method: 'POST', headers, body: JSON.stringify(body) });
  if (!response.ok) throw new Error(`${url} answered ${response.status}: ${await response.text()}`);
  return JSON.parse(await response.text());
}

export class SocketMember {
  /** @type {(ply: number) => void} */
  onPly = () => {};
  #socket;

  /** @param {string} url */
  static async connect(url) {
    const socket = new WebSocket(url);
    const member = new SocketMember(socket);
    await once(socket, 'open');
    return member;
  }

  /** @param {WebSocket} socket */
  constructor(socket) {
    this.#socket = socket;
    socket.on('message', (data) => {
      const event = JSON.parse(data.toString());
      if (event.type === 'error') throw new Error(`the server refused with ${event.code}: ${event.message}`);
      if (event.type === 'move') this.onPly(event.ply + 1);
      else if (event.type === 'room' && event.room.moves.length > 0) this.onPly(event.room.moves.length);
      else socket.emit(event.type);
    });
  }

  /**
   * Sends a command, and waits for an event.
   * @param {object} command
   * @param {'welcome' | 'ok'} reply
   */
  ask(command, reply) {
    this.#socket.send(JSON.stringify(command));
    return once(this.#socket, reply);
  }

  /**
   * @param {number} ply
   * @param {number} edge
   */
  move(ply, edge) {
    this.#socket.send(JSON.stringify({ type: 'move', game: 1, ply, edge }));
  }

  close() {
    this.#socket.terminate();
  }
}

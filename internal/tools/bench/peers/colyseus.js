// Dots and Boxes on Colyseus, in memory. Arguments: HOST PORT.
import { defineRoom, defineServer, Room } from '@colyseus/core';
import { schema, t } from '@colyseus/schema';
import { WebSocketTransport } from '@colyseus/ws-transport';
import { Rules, STANDARD_SIDE } from '../rules.js';

const rules = new Rules(STANDARD_SIDE);

const State = schema(
  { edges: t.array('uint8'), boxes: t.array('uint8'), scores: t.array('uint8'), turn: t.uint8(), ply: t.uint8() },
  'State',
);

class Dots extends Room {
  /** @type {string[]} */
  seated = [];

  onCreate() {
    const state = new State();
    const { edges, boxes, scores } = rules.emptyPosition();
    state.edges.push(...edges);
    state.boxes.push(...boxes);
    state.scores.push(...scores);
    state.turn = 0;
    state.ply = 0;
    this.state = state;

    // Each move is sent at once, not on a 50 ms tick. A rate of null would start a 60 Hz timer in every room.
    this.patchRate = 3_600_000;
    this.onMessage('draw', (client, edge) => {
      if (this.seated[state.turn] !== client.sessionId || !rules.isFree(state, edge)) return;
      state.turn = rules.draw(state, state.turn, edge);
      state.ply++;
      this.broadcastPatch();
    });
  }

  /** @param {import('@colyseus/core').Client} client */
  onJoin(client) {
    if (this.seated.length < 2) this.seated.push(client.sessionId);
  }
}

const [host, port] = process.argv.slice(2);
const server = defineServer({ greet: false, transport: new WebSocketTransport(), rooms: { dots: defineRoom(Dots) } });
await server.listen(Number(port), host);

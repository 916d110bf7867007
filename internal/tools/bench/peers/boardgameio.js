// Dots and Boxes on boardgame.io, with its in-memory store. Arguments: HOST PORT.
import { createRequire } from 'node:module';
import { Rules, STANDARD_SIDE } from '../rules.js';

// Its entry points are folders, which only require can load.
const require = createRequire(import.meta.url);
/** @type {typeof import('boardgame.io/dist/types/packages/core.js')} */
const { INVALID_MOVE } = require('boardgame.io/core');
/** @type {typeof import('boardgame.io/dist/types/packages/server.js')} */
const { Origins, Server } = require('boardgame.io/server');

const rules = new Rules(STANDARD_SIDE);

/** @type {import('boardgame.io').Game<import('../rules.js').Position>} */
const dots = {
  name: 'dots',
  disableUndo: true, // the cheaper setting
  setup: () => rules.emptyPosition(),
  moves: {
    draw({ G: position, playerID, events }, edge) {
      if (!rules.isFree(position, edge)) return INVALID_MOVE;
      const seat = Number(playerID);
      if (rules.draw(position, seat, edge) !== seat) events.endTurn();
    },
  },
  endIf({ G: { scores } }) {
    if (scores[0] + scores[1] === rules.boxCount) return { winner: scores[0] > scores[1] ? '0' : '1' };
  },
};

const [host, port] = process.argv.slice(2);
const server = Server({ games: [dots], origins: [Origins.LOCALHOST] });
// run takes no host, and would listen on every interface.
const listen = server.app.listen.bind(server.app);
Object.assign(server.app, {
  /** @type {(port: number, ready: () => void) => unknown} */
  listen: (port, ready) => listen(port, host, ready),
});
await server.run(Number(port));

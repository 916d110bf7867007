// The loads that every server is put under. CPU and memory are those of a server and its Redis together.
import { setTimeout as sleep } from 'node:timers/promises';
import { Rules, STANDARD_SIDE } from './rules.js';
import { cpuMicros, quantile, residentKiB } from './usage.js';

/** @import { Move } from './rules.js' */
/** @import { Member, Room, Service } from './servers/index.js' */

/**
 * @typedef {Record<string, number>} Figures The first is the cost by which servers are compared.
 *
 * @typedef {object} Workload
 * @property {string} about
 * @property {boolean} [withoutPeers] They play only 5x5, and can stall for minutes with thousands of games.
 * @property {(service: Service, scale: number) => Promise<Figures>} run
 *
 * @typedef {object} Round Connected members, ready to play.
 * @property {Member[]} members
 * @property {number} units The moves or deliveries that the cost is divided by.
 * @property {(latencies: number[]) => Promise<unknown>} play
 *
 * @typedef {(ply: number) => Promise<unknown>} Gate What a player waits for before making a move.
 */

const PARALLEL_CONNECTS = 32;
const SETTLE_MS = 200;

/**
 * @template T
 * @param {number} count
 * @param {() => Promise<T>} make
 */
async function makeMany(count, make) {
  /** @type {T[]} */
  const made = [];
  let started = 0;
  const worker = async () => {
    while (started++ < count) made.push(await make());
  };
  await Promise.all(Array.from({ length: PARALLEL_CONNECTS }, worker));
  return made;
}

/** @param {Member[]} members */
async function disconnect(members) {
  for (const member of members) member.close();
  await sleep(SETTLE_MS);
}

/**
 * Plays a game out. Each player moves once it has seen the move before, and notes how long its own takes to come back.
 * @param {Room} room
 * @param {Move[]} moves
 * @param {number[]} latencies
 * @param {Gate} [gate]
 */
function playGame(room, moves, latencies, gate) {
  /** @type {(player: Member, seat: number) => Promise<void>} */
  const playSeat = (player, seat) =>
    new Promise((finish) => {
      let seen = -1;
      let sentAt = 0;
      player.onPly = async (ply) => {
        if (ply <= seen) return;
        seen = ply;
        if (sentAt) latencies.push(performance.now() - sentAt);
        sentAt = 0;
        if (ply === moves.length) return finish();
        if (moves[ply].seat !== seat) return;
        if (gate) await gate(ply);
        sentAt = performance.now();
        player.move(ply, moves[ply].edge);
      };
      player.onPly(0);
    });
  return Promise.all(room.players.map(playSeat));
}

/**
 * Runs round 0 to warm the server up, then the measured rounds. Only play is measured, not connecting.
 * @param {Service} service
 * @param {number} rounds
 * @param {(round: number) => Promise<Round>} prepare
 * @returns {Promise<Figures>}
 */
async function measureRounds(service, rounds, prepare) {
  const warmUp = await prepare(0);
  await sleep(SETTLE_MS);
  await warmUp.play([]);
  await disconnect(warmUp.members);

  const total = { micros: 0, ms: 0, units: 0 };
  /** @type {number[]} */
  const latencies = [];
  for (let number = 1; number <= rounds; number++) {
    const round = await prepare(number);
    await sleep(SETTLE_MS);
    const before = { micros: cpuMicros(service.pids), ms: performance.now() };
    await round.play(latencies);
    total.micros += cpuMicros(service.pids) - before.micros;
    total.ms += performance.now() - before.ms;
    total.units += round.units;
    await disconnect(round.members);
  }
  return {
    cpuMicrosEach: total.micros / total.units,
    perSecond: (1000 * total.units) / total.ms,
    p50Ms: quantile(latencies, 0.5),
    p99Ms: quantile(latencies, 0.99),
  };
}

/**
 * Many games at once, costed per move.
 * @param {{rooms: number, side?: number, rounds?: number, pause?: Gate}} options
 * @returns {Workload['run']}
 */
function games({ rooms, side = STANDARD_SIDE, rounds = 1, pause }) {
  const rules = new Rules(side);
  return (service, scale) =>
    measureRounds(service, rounds, async (round) => {
      const opened = await makeMany(Math.ceil(rooms * scale), () => service.openRoom(side));
      const scripts = opened.map((_, i) => rules.randomGame(round * opened.length + i));
      const gate = round > 0 ? pause : undefined;
      return {
        members: opened.flatMap((room) => room.players),
        units: opened.length * rules.edgeCount,
        play: (latencies) => Promise.all(opened.map((room, i) => playGame(room, scripts[i], latencies, gate))),
      };
    });
}

/**
 * Returns, for each ply, a promise that all the spectators have seen that many moves.
 * @param {Member[]} spectators
 * @param {number} moveCount
 */
function followSpectators(spectators, moveCount) {
  const plies = Array.from({ length: moveCount + 1 }, () => ({
    behind: spectators.length,
    ...Promise.withResolvers(),
  }));
  plies[0].resolve(undefined);
  for (const spectator of spectators) {
    let seen = 0;
    spectator.onPly = (ply) => {
      while (seen < ply) {
        const reached = plies[++seen];
        if (--reached.behind === 0) reached.resolve(undefined);
      }
    };
  }
  return plies.map(({ promise }) => promise);
}

/**
 * One game before a crowd, costed per move delivered.
 * @param {{spectators: number, lockstep: boolean}} options
 * @returns {Workload['run']}
 */
function crowd({ spectators, lockstep }) {
  const rules = new Rules(STANDARD_SIDE);
  return (service, scale) =>
    measureRounds(service, 1, async (round) => {
      const room = await service.openRoom(STANDARD_SIDE);
      const watching = await makeMany(Math.ceil(spectators * scale), room.watch);
      const members = [...room.players, ...watching];
      const moves = rules.randomGame(round);
      const seenByAll = followSpectators(watching, moves.length);
      /** @type {Gate | undefined} */
      const gate = lockstep ? (ply) => seenByAll[ply] : undefined;
      return {
        members,
        units: members.length * moves.length,
        play: (latencies) => Promise.all([playGame(room, moves, latencies, gate), seenByAll.at(-1)]),
      };
    });
}

/** @type {Workload['run']} */
async function idle(service, scale) {
  const quietMs = 5000;
  const first = await service.openRoom(STANDARD_SIDE); // What a server sets up once is no connection's cost.
  await sleep(500);
  const emptyKiB = residentKiB(service.pids);
  const rooms = await makeMany(Math.ceil(2500 * scale), () => service.openRoom(STANDARD_SIDE));
  const players = rooms.flatMap((room) => room.players);
  await sleep(1000);
  const microsBefore = cpuMicros(service.pids);
  await sleep(quietMs);
  const figures = {
    kibEach: (residentKiB(service.pids) - emptyKiB) / players.length,
    cpuPercent: (100 * (cpuMicros(service.pids) - microsBefore)) / (1000 * quietMs),
  };
  await disconnect([...first.players, ...players]);
  return figures;
}

/** @type {Record<string, Workload>} */
export const workloads = {
  moves: { about: '200 games at full speed, per move', run: games({ rooms: 200, rounds: 2 }) },
  paced: {
    about: '200 games with 50 to 150 ms between moves, per move',
    run: games({ rooms: 200, pause: () => sleep(50 + 100 * Math.random()) }),
  },
  fanout: {
    about: '2,000 spectators, who all see a move before the next is made, per delivery',
    run: crowd({ spectators: 2000, lockstep: true }),
  },
  burst: {
    about: '2,000 spectators of a game at full speed, per delivery',
    run: crowd({ spectators: 2000, lockstep: false }),
  },
  idle: { about: '5,000 seated players who do nothing, per connection', run: idle },
  rooms10x: {
    about: '2,000 games at full speed, without the peers, per move',
    withoutPeers: true,
    run: games({ rooms: 2000 }),
  },
  board10x: {
    about: '200 games of 17x17 boxes, without the peers, per move',
    withoutPeers: true,
    run: games({ rooms: 200, side: 17 }),
  },
};

// Compares what a move costs on Doublecross, on the floor (see floor/main.go) and on two game frameworks.
// One driver plays the same games on each server in turn, so figures compare only within a run.
import { parseArgs } from 'node:util';
import { stopAll } from './processes.js';
import { servers } from './servers/index.js';
import { quantile } from './usage.js';
import { workloads } from './workloads.js';

/** @import { Figures } from './workloads.js' */

const GIVE_UP_MINUTES = 5;
const DEFAULT_SERVERS = ['doublecross', 'floor', 'colyseus', 'boardgame.io'];

/** @returns {string} */
function usage() {
  /** @param {Record<string, {about: string}>} choices */
  const list = (choices) => Object.entries(choices).map(([name, { about }]) => `  ${name.padEnd(22)}${about}`);
  return [
    "usage: make bench [WORKLOADS='NAME ...'] [SERVERS='NAME ...'] [REPEATS=3] [SCALE=1] [JSON=1]",
    '\nWORKLOADS (all, by default):',
    ...list(workloads),
    `\nSERVERS (by default ${DEFAULT_SERVERS.join(', ')}):`,
    ...list(servers),
    '\nEach figure is the median of REPEATS runs. SCALE multiplies the rooms and spectators.',
  ].join('\n');
}

/**
 * @param {string} problem
 * @returns {never}
 */
function refuse(problem) {
  console.error(`${problem}\n\n${usage()}`);
  process.exit(2);
}

/**
 * @param {string | undefined} text names parted by spaces or commas
 * @param {object} known
 * @param {string[]} fallback
 */
function choose(text, known, fallback) {
  const names = text?.toLowerCase().match(/[^\s,]+/g) ?? fallback;
  const unknown = names.find((name) => !Object.hasOwn(known, name));
  return unknown ? refuse(`There is no "${unknown}".`) : [...new Set(names)];
}

function readOptions() {
  const text = /** @type {const} */ ({ type: 'string' });
  const { values } = parseArgs({
    options: { workloads: text, servers: text, repeats: text, scale: text, json: { type: 'boolean' } },
  });
  if (values.workloads === 'help') {
    console.log(usage());
    process.exit(0);
  }
  const repeats = Number(values.repeats || 3);
  const scale = Number(values.scale || 1);
  if (!Number.isInteger(repeats) || repeats < 1 || repeats > 100) refuse('REPEATS must be from 1 to 100.');
  if (!(scale > 0 && scale <= 10)) refuse('SCALE must be above 0 and at most 10.');
  return {
    workloadNames: choose(values.workloads, workloads, Object.keys(workloads)),
    serverNames: choose(values.servers, servers, DEFAULT_SERVERS),
    repeats,
    scale,
    json: values.json,
  };
}

/**
 * Runs a workload once, on fresh processes.
 * @param {string} workload
 * @param {string} server
 * @param {number} scale
 */
async function measure(workload, server, scale) {
  const watchdog = setTimeout(() => {
    console.error(`Gave up on ${workload} with ${server} after ${GIVE_UP_MINUTES} minutes.`);
    process.exit(1);
  }, GIVE_UP_MINUTES * 60_000);
  const figures = await workloads[workload].run(await servers[server].start(), scale);
  await stopAll();
  clearTimeout(watchdog);
  return figures;
}

/**
 * @param {Figures[]} runs
 * @returns {Figures}
 */
function medians(runs) {
  /** @param {string} figure */
  const median = (figure) => {
    const values = runs.map((run) => run[figure]);
    return Math.round(100 * quantile(values, 0.5)) / 100;
  };
  return Object.fromEntries(Object.keys(runs[0]).map((figure) => [figure, median(figure)]));
}

/**
 * Adds each server's cost, which is its first figure, as a multiple of the floor's.
 * @param {Record<string, Figures>} results
 */
function compareWithFloor(results) {
  const [floorCost] = Object.values(results.floor ?? {});
  if (!floorCost) return;
  for (const figures of Object.values(results)) {
    figures.timesFloor = Math.round((100 * Object.values(figures)[0]) / floorCost) / 100;
  }
}

const { workloadNames, serverNames, repeats, scale, json } = readOptions();
if (process.platform !== 'linux') refuse('The benchmark reads CPU and memory from /proc, so it needs Linux.');

for (const name of workloadNames) {
  const workload = workloads[name];
  const able = serverNames.filter((server) => !(servers[server].peer && workload.withoutPeers));
  /** @type {Figures[][]} */
  const runs = able.map(() => []);
  // Servers take turns, so that a slow spell of the machine falls on all of them.
  for (let repeat = 0; repeat < repeats; repeat++) {
    for (const [i, server] of able.entries()) runs[i].push(await measure(name, server, scale));
  }
  const results = Object.fromEntries(able.map((server, i) => [server, medians(runs[i])]));
  compareWithFloor(results);
  if (json) {
    console.log(JSON.stringify({ workload: name, repeats, scale, results }));
  } else {
    console.log(`\n${name}: ${workload.about}${scale === 1 ? '' : ` (scaled by ${scale})`}`);
    console.table(results);
  }
}
process.exit(0); // The peers' clients leave timers behind.

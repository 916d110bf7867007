// What processes have used, as Linux counts it.
import { readFileSync } from 'node:fs';

const MICROS_PER_TICK = 10_000; // USER_HZ is 100 on every platform that Node supports.

/** @param {number[]} values */
const sum = (values) => values.reduce((total, value) => total + value, 0);

/**
 * Returns the processes' CPU time so far, user and system together.
 * @param {number[]} pids
 */
export function cpuMicros(pids) {
  /** @param {number} pid */
  const ticks = (pid) => {
    const stat = readFileSync(`/proc/${pid}/stat`, 'utf8');
    const afterName = stat.slice(stat.lastIndexOf(')') + 2).split(' ');
    const [userTicks, systemTicks] = afterName.slice(11, 13);
    return Number(userTicks) + Number(systemTicks);
  };
  return sum(pids.map(ticks)) * MICROS_PER_TICK;
}

/** @param {number[]} pids */
export function residentKiB(pids) {
  return sum(pids.map((pid) => Number(/VmRSS:\s+(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))?.[1])));
}

/**
 * @param {number[]} values
 * @param {number} fraction from 0 to 1
 */
export function quantile(values, fraction) {
  return values.toSorted((a, b) => a - b)[Math.floor(fraction * (values.length - 1))];
}

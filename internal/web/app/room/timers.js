import { useEffect, useState } from 'preact/hooks';

const TICK_MS = 200;

/**
 * Renders again several times a second while running, and returns the time left. It counts from a
 * deadline, because hidden tabs run timers rarely.
 * @param {number} ms what was left at heardAt
 * @param {number} heardAt
 * @param {boolean} running
 */
export function useCountdown(ms, heardAt, running) {
  const [, tick] = useState(0);
  useEffect(() => {
    const timer = running ? setInterval(() => tick(performance.now()), TICK_MS) : 0;
    return () => clearInterval(timer);
  }, [running]);
  return Math.max(running ? ms - (performance.now() - heardAt) : ms, 0);
}

/**
 * Reports whether a value is truthy and has not changed for a while.
 * @param {unknown} value
 * @param {number} ms
 */
export function useLasting(value, ms) {
  const [lasted, setLasted] = useState(/** @type {unknown} */ (null));
  useEffect(() => {
    setLasted(null);
    const timer = value ? setTimeout(() => setLasted(value), ms) : 0;
    return () => clearTimeout(timer);
  }, [value]);
  return Boolean(value) && lasted === value;
}

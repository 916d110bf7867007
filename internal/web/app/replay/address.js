import { useLayoutEffect, useRef } from 'preact/hooks';
import { navigate } from '../core/router.js';

/** Browsers limit how often the address may change, so it follows no more often than this. */
const ADDRESS_MS = 350;

/**
 * Writes each change of a page's state into the address, after a #.
 * @param {string} fragment
 * @param {() => void} onEdited is called when the person changes that part of the address
 */
export function useFragment(fragment, onEdited) {
  const written = useRef({ fragment, at: -ADDRESS_MS });
  useLayoutEffect(() => {
    addEventListener('hashchange', onEdited);
    return () => removeEventListener('hashchange', onEdited);
  });
  useLayoutEffect(() => {
    const { pathname } = location;
    const write = () => {
      written.current = { fragment, at: performance.now() };
      if (location.pathname === pathname) navigate(`${pathname}#${fragment}`, { replace: true });
    };
    const wait = written.current.at + ADDRESS_MS - performance.now();
    const timer = fragment === written.current.fragment ? 0 : setTimeout(write, wait);
    // A link to this very page leaves it as it is, but takes its state out of the address.
    const linked = Boolean(timer || location.hash);
    const restore = () => linked && !location.hash && write();
    addEventListener('click', restore);
    return () => {
      clearTimeout(timer);
      removeEventListener('click', restore);
    };
  }, [fragment]);
}

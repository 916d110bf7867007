import { useLayoutEffect, useRef } from 'preact/hooks';
import { navigate } from '../core/router.js';

/** Browsers limit how often the address may change, so it follows once the stepping pauses. */
const ADDRESS_MS = 350;

/**
 * Writes each change of a page's state into the address, after a #.
 * @param {string} fragment
 * @param {() => void} onEdited is called when the person changes that part of the address
 */
export function useFragment(fragment, onEdited) {
  const written = useRef(fragment);
  useLayoutEffect(() => {
    addEventListener('hashchange', onEdited);
    return () => removeEventListener('hashchange', onEdited);
  });
  useLayoutEffect(() => {
    const { pathname } = location;
    const write = () => {
      written.current = fragment;
      if (location.pathname === pathname) navigate(`${pathname}#${fragment}`, { replace: true });
    };
    const timer = fragment === written.current ? 0 : setTimeout(write, ADDRESS_MS);
    return () => clearTimeout(timer);
  }, [fragment]);
}

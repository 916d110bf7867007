import { useEffect, useRef } from 'preact/hooks';

function focusGame() {
  const place = document.querySelector('.result') ?? document.querySelector('.frame');
  /** @type {HTMLElement | null} */ (place)?.focus({ preventScroll: true });
}

/**
 * Keeps the keyboard's place in a game. When the control that had the focus goes or is disabled, the board
 * takes it, or the result once there is one: not its first button, which one more Enter would press.
 */
export function useKeptFocus() {
  const last = useRef(/** @type {Element | null} */ (null));
  useEffect(() => {
    const note = () => {
      last.current = document.activeElement;
    };
    addEventListener('focusin', note);
    note();
    // The button that began the game is gone.
    if (last.current?.matches('body, main') && navigator.userActivation?.hasBeenActive) focusGame();
    return () => removeEventListener('focusin', note);
  }, []);
  useEffect(() => {
    const had = last.current;
    const gone = had && (!had.isConnected || had.matches(':disabled, .frame:not([tabindex])'));
    if (gone && [document.body, had].includes(document.activeElement ?? had)) focusGame();
  });
}

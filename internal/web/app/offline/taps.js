// A window's part in a tap on a notification. The service worker asks each how well it suits, and sends the best one there.
import { mayLeaveRoom, stakeHere } from '../core/leaving.js';
import { navigate, path } from '../core/router.js';

/** A wall is on a projector, and the others hold forms or cards that would be lost. */
const KEPT_PAGES = /^(t\/.*\/wall|t\/new|g\/.*|sign(in|up))$/;

/**
 * Returns how well this window suits a page, or 0 if it is to be left alone.
 * @param {string} page
 */
function bid(page) {
  if (page === path.value) return 3;
  if (stakeHere.value) return 2; // Any other window would hide the game, and ask nothing.
  return KEPT_PAGES.test(path.value) || document.querySelector('dialog[open]') ? 0 : 1;
}

export function answerTaps() {
  navigator.serviceWorker.onmessage = async ({ data: page, ports: [port] }) => {
    if (port) port.postMessage(bid(page));
    else if (page !== path.value && (await mayLeaveRoom())) navigate(page);
  };
}

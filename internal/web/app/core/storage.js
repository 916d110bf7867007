// Small values kept between visits. Where the browser blocks storage they ride in the tab's
// history instead, which still survives a reload and the Back button.

const PREFIX = 'doublecross.';

/** @type {Record<string, string>} */
const unstored = { ...history.state };

/** The state that every history entry must carry. */
export const historyState = () => unstored;

/** @param {string} key */
export function recall(key) {
  try {
    return unstored[key] ?? localStorage.getItem(PREFIX + key) ?? '';
  } catch {
    return '';
  }
}

/**
 * @param {string} key
 * @param {string} value
 */
export function remember(key, value) {
  try {
    localStorage.setItem(PREFIX + key, value);
    delete unstored[key];
  } catch {
    unstored[key] = value;
    history.replaceState(unstored, '');
  }
}

/** @param {string} key */
export function forget(key) {
  delete unstored[key];
  try {
    localStorage.removeItem(PREFIX + key);
  } catch {
    history.replaceState(unstored, '');
  }
}

import { useLayoutEffect } from 'preact/hooks';

/**
 * Returns a key's name in lower case. On a keyboard of another script, a letter goes by its place.
 * @param {KeyboardEvent} event
 */
export const keyName = ({ key, code }) => (key > '~' && code.startsWith('Key') ? code[3] : key).toLowerCase();

/**
 * Answers keys anywhere on the page, unless they mean something to what has the focus.
 * @param {Record<string, (() => void) | undefined>} actions by names such as 'n', 'home' and 'shift+arrowleft'
 */
export function useKeys(actions) {
  // A plain effect runs a frame late, and a key pressed meanwhile would act on the old position.
  useLayoutEffect(() => {
    const onKey = (/** @type {KeyboardEvent} */ event) => {
      const name = (event.shiftKey && event.key.length > 1 ? 'shift+' : '') + keyName(event);
      const fields = 'dialog, textarea, select, input:not([type=range], [type=checkbox])';
      const users = name === ' ' ? `${fields}, button, summary, [type=checkbox]` : fields;
      const used = event.defaultPrevented || (event.target instanceof Element && event.target.closest(users));
      if (!actions[name] || used || event.ctrlKey || event.metaKey || event.altKey) return;
      event.preventDefault();
      actions[name]();
    };
    addEventListener('keydown', onKey);
    return () => removeEventListener('keydown', onKey);
  });
}

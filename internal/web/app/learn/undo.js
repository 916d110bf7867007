import { h } from 'preact';
import { useState } from 'preact/hooks';
import { t } from '../core/text.js';
import { Button } from '../ui/controls.js';

const STEPS_KEPT = 100;

/**
 * Keeps what a page held before each change that throws work away. It returns the function to call with
 * the state that is about to be lost, and the buttons that undo and redo.
 * @template State
 * @param {State} current
 * @param {(state: State) => void} restore
 * @returns {[keep: (lost: State) => void, buttons: import('preact').ComponentChildren]}
 */
export function useUndo(current, restore) {
  const [{ past, future }, setSteps] = useState(/** @type {Record<string, State[]>} */ ({ past: [], future: [] }));
  const keep = (/** @type {State} */ lost) =>
    setSteps((steps) => ({ past: [lost, ...steps.past].slice(0, STEPS_KEPT), future: [] }));
  const undo = () => {
    setSteps({ past: past.slice(1), future: [current, ...future] });
    restore(past[0]);
  };
  const redo = () => {
    setSteps({ past: [current, ...past], future: future.slice(1) });
    restore(future[0]);
  };
  const buttons = past.length + future.length > 0 && [
    h(Button, { kind: 'quiet', disabled: past.length === 0, onClick: undo }, t('study.undo')),
    h(Button, { kind: 'quiet', disabled: future.length === 0, onClick: redo }, t('study.redo')),
  ];
  return [keep, buttons];
}

/** @import { ComponentChildren } from 'preact' */
import { h } from 'preact';
import { useId, useState } from 'preact/hooks';
import { complain } from './notices.js';

/**
 * Returns a function that runs an action unless one is under way, and shows why if it fails.
 * @returns {[busy: boolean, run: (action: () => unknown) => Promise<void>]}
 */
export function useAction() {
  const [busy, setBusy] = useState(false);
  const run = async (/** @type {() => unknown} */ action) => {
    if (busy) return;
    setBusy(true);
    try {
      await action();
    } catch (error) {
      complain(error);
    }
    setBusy(false);
  };
  return [busy, run];
}

/**
 * A button whose action may take a while, or fail.
 * @param {{onClick: () => unknown, kind?: string, title?: string, 'aria-label'?: string, disabled?: boolean, children?: ComponentChildren}} props
 */
export function Button({ onClick, kind = '', children, ...rest }) {
  const [busy, run] = useAction();
  const props = { class: `button ${kind}`, 'aria-busy': busy, onClick: () => run(onClick), ...rest };
  return h('button', { type: 'button', ...props }, children);
}

/** @param {{onSubmit: () => unknown, class?: string, children?: ComponentChildren}} props */
export function Form({ onSubmit, ...rest }) {
  const [, run] = useAction();
  const submit = (/** @type {Event} */ event) => {
    event.preventDefault();
    run(onSubmit);
  };
  // The browser cannot point at a wrong field that is folded away.
  const unfold = (/** @type {Event} */ event) =>
    /** @type {Element} */ (event.target).closest('details')?.setAttribute('open', '');
  return h('form', { onSubmit: submit, onInvalidCapture: unfold, ...rest });
}

/**
 * Returns a control under its label.
 * @param {string} label
 * @param {ComponentChildren} control
 */
export const labelled = (label, control) => h('label', { class: 'field' }, h('span', null, label), control);

/** @param {{value: string, onText: (text: string) => void} & Record<string, unknown>} props */
export function TextInput({ onText, ...rest }) {
  const onInput = (/** @type {Event} */ event) => onText(/** @type {HTMLInputElement} */ (event.target).value);
  return h('input', { type: 'text', autocomplete: 'off', dir: rest.value ? 'auto' : undefined, onInput, ...rest });
}

/** @typedef {string[][]} Choices pairs of a value and its text */

/** @param {{value: string, choices: Choices, onChoose: (value: string) => void, name?: string, 'aria-label'?: string}} props */
export function Select({ choices, onChoose, ...rest }) {
  const onChange = (/** @type {Event} */ event) => onChoose(/** @type {HTMLSelectElement} */ (event.target).value);
  const options = choices.map(([value, text]) => h('option', { key: value, value }, text));
  return h('select', { onChange, ...rest }, options);
}

/**
 * Radio buttons, drawn as one strip.
 * @param {{label: string, value: string, choices: Choices, onChoose: (value: string) => void}} props
 */
export function Segments({ label, value, choices, onChoose }) {
  const name = useId();
  const segments = choices.map(([choice, text]) =>
    h(
      'label',
      { key: choice },
      h('input', { type: 'radio', name, value: choice, checked: choice === value, onChange: () => onChoose(choice) }),
      h('span', null, text),
    ),
  );
  return h('fieldset', { class: 'field' }, h('legend', null, label), h('div', { class: 'segments' }, segments));
}

/** @param {{label: string, checked: boolean, onToggle: (checked: boolean) => void}} props */
export function Switch({ label, checked, onToggle }) {
  const input = h('input', { type: 'checkbox', checked, onChange: () => onToggle(!checked) });
  return h('label', { class: 'switch' }, h('span', null, label), input);
}

/**
 * A seat's colour and mark, as in its boxes.
 * @param {{seat: number, mark: string}} props
 */
export function Badge({ seat, mark }) {
  return h('span', { class: `badge seat-${seat}`, 'aria-hidden': true }, mark);
}

/** @param {{value: string, onText: (text: string) => void} & Record<string, unknown>} props */
export function NameInput(props) {
  return h(TextInput, { name: 'name', maxLength: 32, autocomplete: 'nickname', spellcheck: false, ...props });
}

/** @import { ComponentChildren } from 'preact' */
/** @import { Clock, Settings } from '../core/types.js' */
/** @import { Choices } from '../ui/controls.js' */
import { h } from 'preact';
import { useState } from 'preact/hooks';
import { capitalised, clockText, LEVELS, OPENINGS, sizeText, spanText } from '../core/words.js';
import { Badge, Form, labelled, Segments, Select, Switch } from '../ui/controls.js';

const MAX_SIDE = 50;
const MAX_SECONDS = 24 * 60 * 60;

/** @type {Settings} */
export const DEFAULT_SETTINGS = {
  cols: 5,
  rows: 5,
  seats: ['open', 'open'],
  clock: null,
  opening: 'empty',
  public: false,
  fillAfter: 0,
  fillWith: 'classic',
  awayAfter: 30,
  chat: 'everyone',
};

/** @type {Choices} */
const BOT_CHOICES = Object.keys(LEVELS).map((level) => [level, `${capitalised(level)} bot`]);

/** @type {Choices} */
export const SEAT_CHOICES = [['open', 'Person'], ...BOT_CHOICES];

/** @type {Choices} */
export const CHAT_CHOICES = [
  ['everyone', 'Everyone'],
  ['players', 'Players'],
  ['off', 'Nobody'],
];

/** @type {(Clock | null)[]} */
export const CLOCKS = [
  null,
  { initial: 60, increment: 1 },
  { initial: 180, increment: 2 },
  { initial: 600, increment: 5 },
];

/**
 * @param {object} props
 * @param {Settings} props.initial
 * @param {string} props.action
 * @param {(settings: Settings) => unknown} props.onSubmit
 * @param {ComponentChildren} [props.children] further switches
 */
export function SettingsForm({ initial, action, onSubmit, children }) {
  const [settings, setSettings] = useState(initial);
  const change = (/** @type {Partial<Settings>} */ changes) => setSettings((last) => ({ ...last, ...changes }));
  const props = { settings, change };
  return h(
    Form,
    { class: 'stack', onSubmit: () => onSubmit(settings) },
    h(SizeFields, props),
    h(SeatFields, props),
    h(RuleFields, props),
    h(
      'div',
      null,
      h(Switch, {
        label: 'Public: list it in the lobby',
        checked: settings.public,
        onToggle: (on) => change({ public: on }),
      }),
      children,
    ),
    h('details', null, h('summary', null, 'More settings'), h(RareFields, props)),
    h('button', { type: 'submit', class: 'button primary' }, action),
  );
}

/** @typedef {{settings: Settings, change: (changes: Partial<Settings>) => void}} FieldProps */

/**
 * @param {string} label
 * @param {{name: string, value: number, min: number, max: number}} props
 * @param {(value: number) => void} onNumber gets NaN while the field is empty
 */
function numberField(label, { value, ...rest }, onNumber) {
  const onInput = (/** @type {Event} */ event) =>
    onNumber(/** @type {HTMLInputElement} */ (event.target).valueAsNumber);
  return labelled(
    label,
    h('input', { type: 'number', required: true, value: Number.isNaN(value) ? '' : value, onInput, ...rest }),
  );
}

/** @param {FieldProps} props */
function SizeFields({ settings, change }) {
  const { cols, rows } = settings;
  const limits = { min: 1, max: MAX_SIDE };
  const valid = [cols, rows].every((side) => Number.isInteger(side) && side >= 1 && side <= MAX_SIDE);
  return h(
    'div',
    { class: 'size-fields' },
    h(Segments, {
      label: 'Board',
      value: cols === rows ? `${cols}` : '',
      choices: [3, 5, 7, 10].map((side) => [`${side}`, `${side}×${side}`]),
      onChoose: (side) => change({ cols: Number(side), rows: Number(side) }),
    }),
    numberField('Across', { name: 'cols', value: cols, ...limits }, (n) => change({ cols: n })),
    numberField('Down', { name: 'rows', value: rows, ...limits }, (n) => change({ rows: n })),
    h('output', { class: 'muted' }, valid ? sizeText(settings) : `Each side is 1 to ${MAX_SIDE} boxes`),
  );
}

/** @param {FieldProps} props */
function SeatFields({ settings: { seats }, change }) {
  const selects = seats.map((value, i) =>
    h(
      'div',
      { class: 'inline-form' },
      h(Badge, { seat: i, mark: `${i + 1}` }),
      h(Select, {
        'aria-label': `Seat ${i + 1}`,
        value,
        choices: SEAT_CHOICES,
        onChoose: (choice) => change({ seats: seats.with(i, choice) }),
      }),
    ),
  );
  return h(
    'div',
    { class: 'stack tight' },
    h(Segments, {
      label: 'Seats',
      value: `${seats.length}`,
      choices: [...'2345678'].map((n) => [n, n]),
      onChoose: (n) => change({ seats: Array.from({ length: Number(n) }, (_, i) => seats[i] ?? 'open') }),
    }),
    h('div', { class: 'pairs' }, selects),
  );
}

/** @param {FieldProps} props */
function RuleFields({ settings: { clock, opening }, change }) {
  const presets = CLOCKS.map(clockText);
  const [custom, setCustom] = useState(!presets.includes(clockText(clock)));
  const onChoose = (/** @type {string} */ choice) => {
    setCustom(choice === 'Custom');
    change({
      clock: choice === 'Custom' ? (clock ?? { initial: 300, increment: 0 }) : CLOCKS[presets.indexOf(choice)],
    });
  };
  const choices = [...presets, 'Custom'].map((text) => [text, text]);
  return h(
    'div',
    { class: 'pairs' },
    labelled('Clock', h(Select, { name: 'clock', value: custom ? 'Custom' : clockText(clock), choices, onChoose })),
    labelled(
      'Opening',
      h(Select, {
        name: 'opening',
        value: opening,
        choices: Object.entries(OPENINGS),
        onChoose: (choice) => change({ opening: choice }),
      }),
    ),
    custom &&
      clock && [
        numberField('Seconds each', { name: 'initial', value: clock.initial, min: 1, max: MAX_SECONDS }, (initial) =>
          change({ clock: { ...clock, initial } }),
        ),
        numberField(
          'Added per turn',
          { name: 'increment', value: clock.increment, min: 0, max: MAX_SECONDS },
          (increment) => change({ clock: { ...clock, increment } }),
        ),
      ],
  );
}

/** @param {FieldProps} props */
function RareFields({ settings, change }) {
  const delay = (/** @type {'fillAfter' | 'awayAfter'} */ name) =>
    h(Select, {
      name,
      value: `${settings[name]}`,
      choices: [...new Set([0, 10, 30, 60, 300, settings[name]])].map((s) => [
        `${s}`,
        s ? `After ${spanText(s)}` : 'Never',
      ]),
      onChoose: (seconds) => change({ [name]: Number(seconds) }),
    });
  return h(
    'div',
    { class: 'pairs' },
    labelled('Bots fill open seats', delay('fillAfter')),
    labelled('Offline counts as away', delay('awayAfter')),
    labelled(
      'Filling and standing in',
      h(Select, { value: settings.fillWith, choices: BOT_CHOICES, onChoose: (fillWith) => change({ fillWith }) }),
    ),
    labelled(
      'Who may chat',
      h(Select, { value: settings.chat, choices: CHAT_CHOICES, onChoose: (chat) => change({ chat }) }),
    ),
  );
}

/** @import { ComponentChildren } from 'preact' */
/** @import { ChatMode, Opening, Settings } from '../core/wire.js' */
/** @import { Choices } from '../ui/controls.js' */
import { h } from 'preact';
import { useState } from 'preact/hooks';
import { useInfo } from '../core/api.js';
import { usualLevel } from '../core/ladder.js';
import { pagePupil } from '../core/storage.js';
import { t } from '../core/text.js';
import { clockText, seatText, sizeText, spanText } from '../core/words.js';
import { Badge, Form, labelled, Segments, Select, Switch } from '../ui/controls.js';
import { botChoices, CLOCKS, chatChoices, MIN_RATED_SIDE, RATED_CLOCK, seatChoices } from './choices.js';
import { UnratedNote } from './unrated-note.js';
import 'texts:setup';

const MAX_SIDE = 50;
const MAX_SECONDS = 24 * 60 * 60;
const MAX_DAYS = 14;
const CUSTOM_CLOCK = { initial: 300, increment: 0 };

/** @type {Settings} */
export const DEFAULT_SETTINGS = {
  cols: 5,
  rows: 5,
  seats: ['open', 'open'],
  clock: null,
  days: 0,
  opening: 'empty',
  public: false,
  fillAfter: 0,
  fillWith: 'classic',
  awayAfter: 30,
  chat: 'everyone',
};

/** @returns {Choices} */
const openingChoices = () => [
  ['empty', t('setup.empty')],
  ['swedish', t('setup.swedish')],
  ['icelandic', t('setup.icelandic')],
  ['quick', t('setup.quick')],
];

/**
 * @param {object} props
 * @param {Settings} props.initial
 * @param {string} props.action
 * @param {(settings: Settings) => unknown} props.onSubmit
 * @param {boolean} [props.mayRate] offers a rated game
 * @param {boolean} [props.onDevice] leaves out what takes a server
 * @param {ComponentChildren} [props.children] further switches of an unrated game
 */
export function SettingsForm({ initial, action, onSubmit, mayRate, onDevice, children }) {
  const [settings, setSettings] = useState(initial);
  const change = (/** @type {Partial<Settings>} */ changes) => setSettings((last) => ({ ...last, ...changes }));
  const props = { settings, change };
  const rate = (/** @type {boolean} */ on) => change(on ? rateable(settings) : { rated: undefined });
  return h(
    Form,
    { class: 'stack long-form', onSubmit: () => onSubmit(settings) },
    h(SizeFields, props),
    h(SeatFields, props),
    h(RuleFields, { ...props, slow: !onDevice }),
    settings.days ? h('p', { class: 'muted' }, t('setup.slowRules')) : null,
    h(
      'div',
      null,
      !onDevice &&
        !pagePupil &&
        h(Switch, {
          label: t('setup.public'),
          checked: settings.public,
          onToggle: (on) => change({ public: on }),
        }),
      mayRate && !pagePupil && h(Switch, { label: t('app.rated'), checked: Boolean(settings.rated), onToggle: rate }),
      settings.rated ? h('p', { class: 'muted' }, t('setup.ratedRules')) : children,
      settings.seats.some((seat) => seat !== 'open') && h(UnratedNote, { terms: settings }),
    ),
    !settings.rated && !onDevice && h('details', null, h('summary', null, t('setup.more')), h(RareFields, props)),
    h('button', { type: 'submit', class: 'button primary' }, action),
  );
}

/**
 * Returns the nearest settings that a rated game allows.
 * @param {Settings} settings
 * @returns {Partial<Settings>}
 */
export function rateable({ cols, rows, seats, clock, days }) {
  const { fillAfter, fillWith, awayAfter } = DEFAULT_SETTINGS;
  return {
    rated: true,
    cols: Math.max(cols, MIN_RATED_SIDE),
    rows: Math.max(rows, MIN_RATED_SIDE),
    seats: ['open', seats[1]],
    clock: days ? null : (clock ?? RATED_CLOCK),
    fillAfter,
    fillWith,
    awayAfter,
  };
}

/** @typedef {{settings: Settings, change: (changes: Partial<Settings>) => void}} FieldProps */

/**
 * @param {string} label
 * @param {{name: string, value: number, min: number, max: number}} props
 * @param {(value: number) => void} onNumber gets NaN while the field is empty
 */
export function numberField(label, { value, ...rest }, onNumber) {
  const onInput = (/** @type {Event} */ event) =>
    onNumber(/** @type {HTMLInputElement} */ (event.target).valueAsNumber);
  return labelled(
    label,
    h('input', { type: 'number', required: true, value: Number.isNaN(value) ? '' : value, onInput, ...rest }),
  );
}

/** @param {FieldProps} props */
export function SizeFields({ settings, change }) {
  const { cols, rows } = settings;
  const limits = { min: 1, max: MAX_SIDE };
  const valid = [cols, rows].every((side) => Number.isInteger(side) && side >= 1 && side <= MAX_SIDE);
  return h(
    'div',
    { class: 'size-fields' },
    h(Segments, {
      label: t('setup.board'),
      value: cols === rows ? `${cols}` : '',
      choices: [3, 5, 7, 10].map((side) => [`${side}`, `${side}×${side}`]),
      onChoose: (side) => change({ cols: Number(side), rows: Number(side) }),
    }),
    numberField(t('setup.across'), { name: 'cols', value: cols, ...limits }, (n) => change({ cols: n })),
    numberField(t('setup.down'), { name: 'rows', value: rows, ...limits }, (n) => change({ rows: n })),
    h('output', { class: 'muted' }, valid ? sizeText(settings) : t('setup.sideLimits', { most: MAX_SIDE })),
  );
}

/** @param {FieldProps} props */
function SeatFields({ settings: { seats, rated }, change }) {
  const selects = seats.map((value, i) =>
    h(
      'div',
      { class: 'inline-form' },
      h(Badge, { seat: i, mark: `${i + 1}` }),
      h(Select, {
        'aria-label': seatText(i),
        value: usualLevel(value),
        choices: seatChoices(),
        onChoose: (choice) => change({ seats: seats.with(i, choice) }),
      }),
    ),
  );
  return h(
    'div',
    { class: 'stack tight' },
    !rated &&
      h(Segments, {
        label: t('app.seats'),
        value: `${seats.length}`,
        choices: [...'2345678'].map((n) => [n, n]),
        onChoose: (n) => change({ seats: Array.from({ length: Number(n) }, (_, i) => seats[i] ?? 'open') }),
      }),
    h('div', { class: 'pairs' }, selects),
  );
}

/** @param {FieldProps & {slow?: boolean}} props slow offers days for each turn */
export function RuleFields({ settings: { clock, days = 0, opening }, change, slow }) {
  const presets = CLOCKS.map(clockText);
  const [custom, setCustom] = useState(!presets.includes(clockText(clock)));
  const onChoose = (/** @type {string} */ choice) => {
    const chosenDays = Number(/^(\d+)d$/.exec(choice)?.[1] ?? 0);
    const chosenClock = choice === 'Custom' ? (clock ?? CUSTOM_CLOCK) : CLOCKS[presets.indexOf(choice)];
    setCustom(choice === 'Custom');
    change({ clock: chosenClock ?? null, ...(slow && { days: chosenDays }) });
  };
  const choices = [...presets.map((text) => [text, text]), ['Custom', t('setup.custom')]];
  for (let count = 1; slow && count <= MAX_DAYS; count++) choices.push([`${count}d`, t('app.daysEach', { count })]);
  const value = (days && `${days}d`) || (custom ? 'Custom' : clockText(clock));
  return h(
    'div',
    { class: 'pairs' },
    labelled(t('app.clock'), h(Select, { name: 'clock', value, choices, onChoose })),
    labelled(
      t('setup.opening'),
      h(Select, {
        name: 'opening',
        value: opening,
        choices: openingChoices(),
        onChoose: (choice) => change({ opening: /** @type {Opening} */ (choice) }),
      }),
    ),
    custom &&
      clock && [
        numberField(
          t('setup.initial'),
          { name: 'initial', value: clock.initial, min: 1, max: MAX_SECONDS },
          (initial) => change({ clock: { ...clock, initial } }),
        ),
        numberField(
          t('setup.increment'),
          { name: 'increment', value: clock.increment, min: 0, max: MAX_SECONDS },
          (increment) => change({ clock: { ...clock, increment } }),
        ),
      ],
  );
}

/** @param {FieldProps} props */
function RareFields({ settings, change }) {
  const { chatOff } = useInfo();
  const delay = (/** @type {'fillAfter' | 'awayAfter'} */ name) =>
    h(Select, {
      name,
      value: `${settings[name]}`,
      choices: [...new Set([0, 10, 30, 60, 300, settings[name]])].map((s) => [
        `${s}`,
        s ? t('setup.after', { time: spanText(s) }) : t('setup.never'),
      ]),
      onChoose: (seconds) => change({ [name]: Number(seconds) }),
    });
  return h(
    'div',
    { class: 'pairs' },
    labelled(t('setup.fillAfter'), delay('fillAfter')),
    !settings.days && labelled(t('setup.awayAfter'), delay('awayAfter')),
    labelled(
      t('setup.fillWith'),
      h(Select, {
        value: usualLevel(settings.fillWith),
        choices: botChoices(),
        onChoose: (fillWith) => change({ fillWith }),
      }),
    ),
    !chatOff &&
      !pagePupil &&
      labelled(
        t('app.whoMayChat'),
        h(Select, {
          value: settings.chat,
          choices: chatChoices(),
          onChoose: (chat) => change({ chat: /** @type {ChatMode} */ (chat) }),
        }),
      ),
  );
}

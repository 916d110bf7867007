/** @import { Polled } from '../core/api.js' */
/** @import { ChatMode, Group, Repeat, Settings, Tournament, TournamentFormat, TournamentList, TournamentSettings } from '../core/wire.js' */
import { h } from 'preact';
import { useState } from 'preact/hooks';
import { useAnswer } from '../account/fetching.js';
import { api, useInfo, usePolled } from '../core/api.js';
import { navigate, parseCode } from '../core/router.js';
import { t } from '../core/text.js';
import { facts, termsText } from '../core/words.js';
import { botChoices, chatChoices, RATED_CLOCK } from '../home/choices.js';
import { numberField, RuleFields, rateable, SizeFields } from '../home/settings-form.js';
import { Form, labelled, Segments, Select, Switch, TextInput } from '../ui/controls.js';
import { Confirm } from '../ui/dialog.js';
import { errorText } from '../ui/notices.js';
import { Page } from '../ui/page.js';
import { formatChoices, isLeague, repeatChoices } from './words.js';
import 'texts:setup';

const POLL_MS = 30_000;
const ARENA_PAUSE = 5;

/** @typedef {{settings: TournamentSettings, change: (changes: Partial<TournamentSettings>) => void}} FieldProps */

export function NewTournamentPage() {
  /** @type {Polled<TournamentList>} */
  const { data, failed } = usePolled('api/tournaments', POLL_MS);
  const code = parseCode(new URLSearchParams(location.search).get('group') ?? '');
  return h(
    Page,
    { title: t('event.new'), layout: 'stack tournaments narrow' },
    h('h1', null, t('event.new')),
    data
      ? h(code ? GroupTournamentForm : TournamentForm, { presets: data.presets, code })
      : failed && h('p', { class: 'advice', role: 'alert' }, errorText(failed)),
  );
}

/** @param {{presets: TournamentList['presets'], code: string}} props */
function GroupTournamentForm({ presets, code }) {
  /** @type {{data?: Group, error?: unknown}} */
  const { data: group, error } = useAnswer(`api/groups/${code}`);
  if (group) return h(TournamentForm, { presets, group });
  return error ? h('p', { class: 'advice', role: 'alert' }, errorText(error)) : null;
}

/** @param {{presets: TournamentList['presets'], group?: Group}} props */
function TournamentForm({ presets, group }) {
  const forClass = group?.kind === 'class';
  // A round waits for its slowest game, so the form begins with a clock.
  const from = (/** @type {string} */ key) => ({
    ...presets[key],
    ...(group && { group: group.code, generatedNames: false }),
    game: { clock: RATED_CLOCK, ...presets[key].game },
  });
  const [preset, setPreset] = useState(forClass ? 'class' : 'default');
  const [name, setName] = useState('');
  const [settings, setSettings] = useState(/** @type {TournamentSettings} */ (from(preset)));
  const change = (/** @type {Partial<TournamentSettings>} */ changes) => setSettings({ ...settings, ...changes });
  const game = { settings: settings.game, change: changeOfGame({ settings, change }) };
  const placeholder = preset === 'class' ? t('event.className') : t('event.defaultName');
  const create = async () => {
    const startsAt = settings.startsAt ? new Date(settings.startsAt).toISOString() : undefined;
    // The choice is kept while Rated is on, so that turning that off brings the made-up names back.
    const generatedNames = settings.generatedNames && !settings.game.rated;
    /** @type {Tournament} */
    const made = await api('api/tournaments', {
      ...settings,
      name: name.trim() || placeholder,
      startsAt,
      timeZone: Intl.DateTimeFormat().resolvedOptions().timeZone,
      generatedNames,
    });
    navigate(`t/${made.code}`, { replace: true });
  };
  const onChoose = (/** @type {string} */ key) => {
    setPreset(key);
    setSettings(from(key));
  };
  const choices = [
    ['default', t('event.forAnyone')],
    ['class', t('event.forClass')],
  ];
  return h(
    Form,
    { class: 'card', onSubmit: create },
    group
      ? h('h2', null, h('bdi', null, group.name))
      : h(Segments, { label: t('event.for'), value: preset, choices, onChoose }),
    preset === 'class' && h('p', { class: 'muted' }, t('event.classHint')),
    labelled(
      t('event.name'),
      h(TextInput, { name: 'title', value: name, onText: setName, maxLength: 60, placeholder }),
    ),
    h(FormatFields, { settings, change, pause: presets[preset].pause }),
    h(
      'details',
      null,
      h('summary', null, termsSummary(settings.game)),
      h(
        'div',
        { class: 'stack tight' },
        h(SizeFields, game),
        h(RuleFields, { key: preset, ...game, slow: settings.format !== 'arena' }),
      ),
    ),
    group && !forClass && h(StartFields, { settings, change }),
    !group && preset !== 'class' && h(ListedSwitch, { settings, change }),
    h(
      'details',
      null,
      h('summary', null, group ? t('setup.more') : t('event.more')),
      h(RareFields, { settings, change, forClass, unlisted: !group && preset === 'class' }),
    ),
    h('button', { type: 'submit', class: 'button primary' }, t('event.create')),
  );
}

/**
 * Returns the board and the clock in words, or a heading while one of their fields is empty.
 * @param {Settings} game
 */
function termsSummary(game) {
  const numbers = [game.cols, game.rows, game.clock?.initial, game.clock?.increment];
  return numbers.some(Number.isNaN) ? facts(t('setup.board'), t('app.clock')) : termsText(game);
}

/** @param {FieldProps} props */
function ListedSwitch({ settings, change }) {
  return h(Switch, { label: t('event.listIt'), checked: settings.public, onToggle: (on) => change({ public: on }) });
}

/** @param {FieldProps} props */
function changeOfGame({ settings, change }) {
  return (/** @type {Partial<Settings>} */ changes) => change({ game: { ...settings.game, ...changes } });
}

/** @param {FieldProps & {pause: number}} props pause is the one between rounds */
function FormatFields({ settings: { format, rounds = 0, minutes = 0, game }, change, pause }) {
  /** @type {Record<string, string>} */
  const hints = { swiss: t('event.swissHint'), arena: t('event.arenaHint') };
  const arena = { pause: ARENA_PAUSE, game: game.days ? { ...game, days: 0, clock: RATED_CLOCK } : game };
  const onChoose = (/** @type {string} */ choice) =>
    change({ format: /** @type {TournamentFormat} */ (choice), pause, ...(choice === 'arena' && arena) });
  return h(
    'div',
    { class: 'format-fields' },
    h(Segments, { label: t('event.format'), value: format, choices: formatChoices(), onChoose }),
    format === 'swiss' &&
      numberField(t('event.roundsField'), { name: 'rounds', value: rounds, min: 1, max: 30 }, (n) =>
        change({ rounds: n }),
      ),
    format === 'arena' &&
      numberField(t('event.minutesField'), { name: 'minutes', value: minutes, min: 1, max: 720 }, (n) =>
        change({ minutes: n }),
      ),
    h(
      'p',
      { class: 'muted' },
      hints[format] ?? (isLeague({ format, game }) ? t('event.leagueHint') : t('event.roundRobinHint')),
    ),
  );
}

/** @param {FieldProps} props */
function StartFields({ settings: { startsAt = '', repeat }, change }) {
  const onInput = (/** @type {Event} */ event) =>
    change({ startsAt: /** @type {HTMLInputElement} */ (event.target).value });
  const onChoose = (/** @type {string} */ choice) => change({ repeat: /** @type {Repeat} */ (choice) });
  const field = { type: 'datetime-local', name: 'startsAt', value: startsAt, required: Boolean(repeat), onInput };
  return [
    labelled(t('event.startField'), h('input', field)),
    h(Segments, { label: t('event.repeat'), value: repeat ?? '', choices: repeatChoices(), onChoose }),
  ];
}

/** @param {FieldProps & {forClass: boolean, unlisted: boolean}} props unlisted means that few would list it */
function RareFields({ settings, change, forClass, unlisted }) {
  const { chatOff, generatedNames } = useInfo();
  const { game, pause, firstMove = 30, bot = '', group } = settings;
  const [asking, setAsking] = useState(false);
  const rate = (/** @type {boolean} */ rated) => change({ game: { ...game, ...(rated && rateable(game)), rated } });
  const onRated = (/** @type {boolean} */ on) => (on && settings.generatedNames ? setAsking(true) : rate(on));
  const odd = [['', t('event.aBye')], ...botChoices()];
  const onChat = (/** @type {string} */ chat) => change({ game: { ...game, chat: /** @type {ChatMode} */ (chat) } });
  return h(
    'div',
    { class: 'stack tight' },
    h(
      'div',
      { class: 'pairs' },
      numberField(t('event.pauseField'), { name: 'pause', value: pause, min: 0, max: 86_400 }, (n) =>
        change({ pause: n }),
      ),
      numberField(t('event.firstMoveField'), { name: 'firstMove', value: firstMove, min: 1, max: 600 }, (n) =>
        change({ firstMove: n }),
      ),
      labelled(
        t('event.oddField'),
        h(Select, { value: bot, choices: odd, onChoose: (level) => change({ bot: level }) }),
      ),
      !chatOff &&
        !forClass &&
        labelled(t('app.whoMayChat'), h(Select, { value: game.chat, choices: chatChoices(), onChoose: onChat })),
    ),
    (!group || forClass) && h(StartFields, { settings, change }),
    unlisted && h(ListedSwitch, { settings, change }),
    !forClass && h(Switch, { label: t('event.ratedField'), checked: Boolean(game.rated), onToggle: onRated }),
    asking &&
      h(Confirm, {
        title: t('event.realNamesTitle'),
        text: t('event.realNamesText'),
        action: t('event.makeRated'),
        onConfirm: () => rate(true),
        onClose: () => setAsking(false),
      }),
    !generatedNames &&
      !group &&
      !game.rated &&
      h(Switch, {
        label: t('event.namesField'),
        checked: Boolean(settings.generatedNames),
        onToggle: (on) => change({ generatedNames: on }),
      }),
  );
}

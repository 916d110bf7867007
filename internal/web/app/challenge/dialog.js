/** @import { Settings } from '../core/wire.js' */
/** @import { Terms } from './challenges.js' */
import { h } from 'preact';
import { useState } from 'preact/hooks';
import { account } from '../core/profile.js';
import { useStore } from '../core/store.js';
import { t } from '../core/text.js';
import { RATED_CLOCK } from '../home/choices.js';
import { DEFAULT_SETTINGS, RuleFields, rateable, SizeFields } from '../home/settings-form.js';
import { Form, Segments, Switch } from '../ui/controls.js';
import { Dialog } from '../ui/dialog.js';
import { send } from './challenges.js';

/**
 * Returns the settings of a challenge on the given terms, as far as this player may ask for them.
 * @param {Partial<Terms>} [terms]
 * @returns {Settings}
 */
export function settingsFor(terms = { clock: RATED_CLOCK }) {
  const { cols, rows, clock, days, opening, rated } = { ...DEFAULT_SETTINGS, ...terms };
  return { ...DEFAULT_SETTINGS, cols, rows, clock, days, opening, rated: Boolean(rated && account.value) };
}

/** @param {{handle: string, program?: boolean, terms?: Partial<Terms>, onClose: () => void}} props */
export function ChallengeDialog({ handle, program, terms, onClose }) {
  const signedIn = useStore(account);
  const [settings, setSettings] = useState(() => settingsFor(terms));
  const [first, setFirst] = useState('random');
  const title = t('app.challengeWho', { name: handle });
  if (!signedIn && !program) {
    const signIn = h('a', { class: 'button primary', href: 'signin' }, t('app.signIn'));
    return h(Dialog, { title, onClose }, h('p', null, t('challenge.signInFirst')), signIn);
  }
  const change = (/** @type {Partial<Settings>} */ changes) => setSettings((last) => ({ ...last, ...changes }));
  const rated = Boolean(settings.rated);
  const rate = (/** @type {boolean} */ on) => change(on ? rateable(settings) : { rated: false });
  const firsts = [
    ['random', t('challenge.random')],
    ['maker', t('challenge.me')],
    ['recipient', t('challenge.them')],
  ];
  return h(
    Dialog,
    { title, onClose },
    h(
      Form,
      {
        class: 'stack',
        onSubmit: () => send(handle, settings, rated ? 'random' : first).then((sent) => sent && onClose()),
      },
      h(SizeFields, { settings, change }),
      h(RuleFields, { settings, change, slow: true }),
      signedIn && !signedIn.class && h(Switch, { label: t('app.rated'), checked: rated, onToggle: rate }),
      !rated && h(Segments, { label: t('challenge.first'), value: first, choices: firsts, onChoose: setFirst }),
      h('p', { class: 'muted' }, t(settings.days ? 'challenge.slowLasts' : 'challenge.liveLasts')),
      h('button', { type: 'submit', class: 'button primary' }, t('challenge.send')),
    ),
  );
}

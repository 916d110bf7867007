import { h } from 'preact';
import { useState } from 'preact/hooks';
import { languageSetting, setLanguage } from '../core/language.js';
import { fromServer } from '../core/release.js';
import { rich, t } from '../core/text.js';
import { Form, labelled } from './controls.js';

/** @type {{code: string, name: string}[]} */
const LANGUAGES = fromServer('languages');

/** Choosing takes a button, since arrow keys change a closed menu, and a change reloads the page. */
export function LanguageMenu() {
  const [chosen, setChosen] = useState(languageSetting);
  const onChange = (/** @type {Event} */ event) => setChosen(/** @type {HTMLSelectElement} */ (event.target).value);
  const onSubmit = () => {
    setLanguage(chosen);
    if (languageSetting() !== chosen) throw new Error(t('setup.languageNotKept'));
    window.onbeforeunload = null; // A game on this page comes back with it.
    location.reload();
  };
  const menu = h(
    'select',
    { name: 'language', value: chosen, onChange },
    h('option', { value: '' }, t('setup.browserLanguage')),
    LANGUAGES.map(({ code, name }) => h('option', { value: code, lang: code }, name)),
  );
  return h(
    'div',
    null,
    h(
      Form,
      { class: 'inline-form', onSubmit },
      labelled(t('setup.language'), menu),
      chosen !== languageSetting() && h('button', { class: 'button primary' }, t('setup.save')),
    ),
    h('small', { class: 'muted' }, rich('setup.machineMade', { guide: h('bdi', null, 'docs/languages.md') })),
  );
}

import { h } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { api, useInfo } from '../core/api.js';
import { navigate, parseCode } from '../core/router.js';
import { t } from '../core/text.js';
import { ClassHint } from '../ui/class-hint.js';
import { Form, TextInput } from '../ui/controls.js';
import { Notice, Page } from '../ui/page.js';

/** Takes the code or the link of a room, a tournament or a group. */
export function CodeForm() {
  const [text, setText] = useState('');
  const onSubmit = () => {
    const code = parseCode(text);
    if (!code) throw new Error(t('home.badCode'));
    navigate(`${/.*\/([gt])\//i.exec(text)?.[1].toLowerCase() ?? 'r'}/${code}`);
  };
  return h(
    Form,
    { class: 'inline-form', onSubmit },
    h(TextInput, {
      name: 'code',
      value: text,
      onText: setText,
      'aria-label': t('home.codeOrLink'),
      placeholder: t('home.codePlaceholder'),
      autocapitalize: 'characters',
      spellcheck: false,
    }),
    h('button', { type: 'submit', class: 'button' }, t('home.join')),
  );
}

/**
 * Explains a code that no room has, unless a tournament or a group has it: then it leads there.
 * @param {{typed: string}} props
 */
export function NoSuchRoom({ typed }) {
  const code = parseCode(typed);
  const { database } = useInfo();
  const [noTournament, setNoTournament] = useState(false);
  useEffect(() => {
    if (!code || !database) return undefined;
    let here = true;
    const find = (/** @type {string} */ route, /** @type {string} */ page) =>
      api(`api/${route}/${code}`).then(() => here && navigate(`${page}/${code}`, { replace: true }));
    find('tournaments', 't')
      .catch(() => find('groups', 'g'))
      .catch(() => setNoTournament(true));
    return () => {
      here = false;
    };
  }, [code, database]);
  if (code && database && !noTournament) return h(Page, { layout: 'notice' });
  const text = code ? t('home.noRoom', { code }) : t('home.badLink');
  return h(
    Notice,
    { title: t('home.noRoomTitle'), text },
    h(CodeForm, null),
    code && h(ClassHint, null),
    h('a', { href: './' }, t('home.startOwn')),
  );
}

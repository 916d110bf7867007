import { h } from 'preact';
import { useState } from 'preact/hooks';
import { navigate, parseCode } from '../core/router.js';
import { Form, TextInput } from '../ui/controls.js';
import { Notice } from '../ui/page.js';

const WHAT_A_CODE_IS = 'A room code is eight letters and digits, such as K7QM-2X4P.';

export function CodeForm() {
  const [text, setText] = useState('');
  const onSubmit = () => {
    const code = parseCode(text);
    if (!code) throw new Error(WHAT_A_CODE_IS);
    navigate(`r/${code}`);
  };
  return h(
    Form,
    { class: 'inline-form', onSubmit },
    h(TextInput, {
      name: 'code',
      value: text,
      onText: setText,
      'aria-label': 'Room code or link',
      placeholder: 'Room code',
      autocapitalize: 'characters',
      spellcheck: false,
    }),
    h('button', { type: 'submit', class: 'button' }, 'Join'),
  );
}

/** @param {{typed: string}} props */
export function NoSuchRoom({ typed }) {
  const code = parseCode(typed);
  const text = code
    ? `No room has the code ${code}. Check it with whoever invited you. A room that never starts is cleared away after a day.`
    : `This link seems cut short or mistyped. ${WHAT_A_CODE_IS}`;
  return h(
    Notice,
    { title: 'There is no such room', text },
    h(CodeForm, null),
    h('a', { href: './' }, 'Start a game of your own'),
  );
}

/** @import { Table } from './room.js' */
import { h } from 'preact';
import { useEffect, useLayoutEffect, useRef, useState } from 'preact/hooks';
import { Form, TextInput } from '../ui/controls.js';
import { Icon, IconButton } from '../ui/icons.js';
import { complain } from '../ui/notices.js';

const MAX_LENGTH = 500;
const PEEK_MS = 6000;

/** @param {{table: Table}} props */
export function Chat({ table }) {
  const { room, chat, session, mine, hosting } = table;
  const [text, setText] = useState('');
  const log = useRef(/** @type {HTMLDivElement | null} */ (null));
  const following = useRef(true); // false while someone has scrolled up to read
  useLayoutEffect(() => {
    if (following.current) log.current?.scrollTo(0, log.current.scrollHeight);
  }, [chat, room.status]);
  const peek = usePeek(chat.at(-1), log);
  const onScroll = () => {
    const element = /** @type {HTMLDivElement} */ (log.current);
    following.current = element.scrollHeight - element.scrollTop - element.clientHeight < 30;
  };

  const onSubmit = () => {
    if (!text.trim()) return;
    setText('');
    following.current = true;
    session.ask({ type: 'chat', text }).catch((error) => {
      setText((typed) => typed || text);
      complain(error);
    });
  };
  const closed =
    (room.chat === 'off' && 'The host has switched chat off.') ||
    (room.chat === 'players' && mine.length === 0 && !hosting && 'Only players can chat here.');
  const lines = chat.map(({ key, player, name, text }) => {
    const seat = room.seats.findIndex((s) => s.player === player);
    return h('p', { key }, h('bdi', { class: seat < 0 ? 'speaker' : `speaker seat-${seat}` }, name), ' ', text);
  });
  return h(
    'section',
    { class: 'chat card', 'aria-label': 'Chat' },
    h(
      'div',
      { class: 'card-title' },
      h('h2', null, 'Chat'),
      room.spectators > 0 && h('span', { class: 'watchers' }, h(Icon, { name: 'eye' }), `${room.spectators} watching`),
    ),
    h('div', { ref: log, class: 'lines', role: 'log', 'aria-label': 'Messages', tabIndex: 0, onScroll }, lines),
    peek && h('p', { class: 'toast peek', 'aria-hidden': true }, h('bdi', null, peek.name), ' ', peek.text),
    closed
      ? h('p', { class: 'muted' }, closed)
      : h(
          Form,
          { class: 'inline-form', onSubmit },
          h(TextInput, {
            value: text,
            onText: setText,
            maxLength: MAX_LENGTH,
            placeholder: 'Say something',
            'aria-label': 'Message',
          }),
          h(IconButton, { icon: 'send', label: 'Send' }),
        ),
  );
}

/**
 * Returns a line for a while, if it arrived below the bottom of the window.
 * @param {Table['chat'][number] | undefined} latest
 * @param {{current: HTMLElement | null}} log
 */
function usePeek(latest, log) {
  const [peek, setPeek] = useState(/** @type {typeof latest} */ (undefined));
  const [before] = useState(latest);
  useEffect(() => {
    const bottom = log.current?.lastElementChild?.getBoundingClientRect().bottom ?? 0;
    setPeek(latest !== before && bottom > innerHeight ? latest : undefined);
    const timer = setTimeout(() => setPeek(undefined), PEEK_MS);
    return () => clearTimeout(timer);
  }, [latest]);
  return peek;
}

/** @import { View } from './view.js' */
import { h } from 'preact';
import { useEffect, useLayoutEffect, useRef, useState } from 'preact/hooks';
import { useInfo } from '../core/api.js';
import { prefer, preferences } from '../core/profile.js';
import { useStore } from '../core/store.js';
import { shownName, t } from '../core/text.js';
import { Button, Form, TextInput } from '../ui/controls.js';
import { Icon, IconButton } from '../ui/icons.js';
import { complain } from '../ui/notices.js';
import { PlayerName } from '../ui/player-name.js';
import { RoomConcern } from './concern.js';
import { useLasting } from './timers.js';

const MAX_LENGTH = 500;
const PEEK_MS = 6000;

/** A line that the server has not confirmed within this time is shown as waiting to be sent. */
const PENDING_MS = 400;

/** @param {{view: View}} props */
export function Chat({ view }) {
  const { room, session, mine, hosting } = view;
  const { chatOff } = useInfo();
  const { hideSpectators, hidden } = useStore(preferences);
  const fromSpectator = (/** @type {View['chat'][number]} */ line) => line.spectator && line.player !== view.player;
  const mayHide = mine.length > 0 && view.chat.some(fromSpectator);
  const chat = view.chat.filter(
    (line) => !hidden.includes(line.player) && !(mayHide && hideSpectators && fromSpectator(line)),
  );
  const [text, setText] = useState('');
  const [unsent, setUnsent] = useState(/** @type {{text: string}[]} */ ([]));
  const pending = useLasting(unsent[0], PENDING_MS) || view.link !== 'up' ? unsent : [];
  const log = useRef(/** @type {HTMLDivElement | null} */ (null));
  const following = useRef(true); // false while someone has scrolled up to read
  useLayoutEffect(() => {
    if (following.current) log.current?.scrollTo(0, log.current.scrollHeight);
  }, [view.chat, pending.length, hideSpectators, room.status]);
  const peek = usePeek(view.chat.at(-1), log);
  const onScroll = () => {
    const element = /** @type {HTMLDivElement} */ (log.current);
    following.current = element.scrollHeight - element.scrollTop - element.clientHeight < 30;
  };

  const onSubmit = () => {
    if (!text.trim()) return;
    setText('');
    following.current = true;
    const line = { text };
    setUnsent((lines) => [...lines, line]);
    session
      .ask({ type: 'chat', text })
      .catch((error) => {
        setText((typed) => typed || text);
        complain(error);
      })
      .finally(() => setUnsent((lines) => lines.filter((other) => other !== line)));
  };
  const closed =
    ((chatOff || room.chat === 'off') && t(room.host && !chatOff ? 'room.chatSwitchedOff' : 'room.chatOff')) ||
    (room.chat === 'players' && mine.length === 0 && !hosting && t('room.chatForPlayers'));
  const silent = chatOff || (room.chat === 'off' && !room.host && chat.length === 0);
  const heldBack = (room.rated || room.tournament) && room.status === 'playing' && mine.length === 0;
  const lines = chat.map(({ key, player, name, handle, text, spectator }) => {
    const seat = spectator ? -1 : room.seats.findIndex((s) => s.player === player);
    const label = room.seats[seat]?.name === name ? view.names[seat] : name;
    const speaker = h(PlayerName, { name: label, handle, class: seat < 0 ? 'speaker' : `speaker seat-${seat}` });
    return h('p', { key }, speaker, ' ', spectator && spectatorTag(), h('bdi', null, text));
  });
  return h(
    'section',
    { class: silent ? 'chat card silent' : 'chat card', 'aria-label': t('room.chat') },
    h(
      'div',
      { class: 'card-title' },
      h('h2', null, t('room.chat')),
      mayHide &&
        h(
          Button,
          { kind: 'quiet', onClick: () => prefer({ hideSpectators: !hideSpectators }) },
          t(hideSpectators ? 'room.showSpectators' : 'room.hideSpectators'),
        ),
      room.spectators > 0 &&
        h('span', { class: 'watchers' }, h(Icon, { name: 'eye' }), t('app.watching', { count: room.spectators })),
      h(RoomConcern, { view, icon: true }),
    ),
    h(
      'div',
      { ref: log, class: 'lines', role: 'log', 'aria-label': t('room.messages'), tabIndex: 0, onScroll },
      lines,
      pending.map(pendingLine),
    ),
    peek &&
      chat.includes(peek) &&
      h(
        'p',
        { class: 'toast peek', 'aria-hidden': true },
        h('bdi', null, shownName(peek.name)),
        ' ',
        peek.spectator && spectatorTag(),
        h('bdi', null, peek.text),
      ),
    heldBack && !closed && h('p', { class: 'muted' }, t('room.heldBack')),
    closed
      ? h('p', { class: 'muted' }, closed)
      : h(
          Form,
          { class: 'inline-form', onSubmit },
          h(TextInput, {
            value: text,
            onText: setText,
            maxLength: MAX_LENGTH,
            placeholder: t('room.saySomething'),
            'aria-label': t('room.message'),
          }),
          h(IconButton, { icon: 'send', label: t('room.send') }),
        ),
  );
}

/** @param {{text: string}} line */
const pendingLine = ({ text }) =>
  h('p', { class: 'muted unsent' }, h('span', { class: 'tag' }, t('room.notSentYet')), ' ', h('bdi', null, text));

const spectatorTag = () => [h('span', { class: 'tag' }, t('room.spectator')), ' '];

/**
 * Returns a line for a while, if it arrived below the bottom of the window.
 * @param {View['chat'][number] | undefined} latest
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

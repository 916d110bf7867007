/** @import { Lobby } from '../core/types.js' */
import { h } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import { api, usePolled } from '../core/api.js';
import { RoomPage } from '../room/room.js';
import { Button } from '../ui/controls.js';
import { Notice, Page } from '../ui/page.js';
import { LOBBY_POLL_MS } from './lists.js';

/** How long a finished game stays on, so that its result can be read. */
const LINGER_MS = 4000;

/** A game with no move for this long gives way to another, if there is one. */
const STALLED_MS = 60_000;

/** Shows the most watched public game to its end, and then the next. */
export function TvPage() {
  /** @type {{data?: Lobby, failed?: boolean}} */
  const { data: lobby, failed } = usePolled('api/lobby', LOBBY_POLL_MS);
  const [code, setCode] = useState('');
  const [done, setDone] = useState(true); // with the game that is showing
  const timer = useRef(0);
  const onProgress = (/** @type {boolean} */ playing) => {
    setDone(false);
    clearTimeout(timer.current);
    timer.current = setTimeout(() => setDone(true), playing ? STALLED_MS : LINGER_MS);
  };
  const show = (/** @type {string} */ next) => {
    setCode(next);
    onProgress(true);
  };
  useEffect(() => {
    if (!done || !lobby) return;
    // Not lobby.tv: TV's own viewers keep a stalled game the most watched.
    const next = lobby.playing.find((game) => game.code !== code);
    if (next) show(next.code);
    else if (!lobby.tv) setCode('');
  }, [done, lobby]);

  const banner = h('span', { class: 'pill live' }, 'TV');
  if (code) return h(RoomPage, { key: code, code, banner, onProgress });
  if (failed) return h(Notice, { title: 'Reconnecting…', text: 'The server cannot be reached just now.' });
  if (!lobby || lobby.tv) return h(Page, { title: 'TV', layout: 'notice', banner });
  const startMatch = async () => show((await api('api/rooms', { seats: ['master', 'strong'], public: true })).code);
  return h(
    Notice,
    { title: 'Nothing is on', text: 'The most watched public game appears here as soon as there is one.' },
    h(Button, { kind: 'primary', onClick: startMatch }, 'Start a bot match'),
  );
}

/** @import { Polled } from '../core/api.js' */
/** @import { Lobby } from '../core/wire.js' */
import { h } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import { api, usePolled } from '../core/api.js';
import { t } from '../core/text.js';
import { RoomPage } from '../room/room.js';
import { Button } from '../ui/controls.js';
import { Notice, Page } from '../ui/page.js';
import { LOBBY_POLL_MS } from './lists.js';

/** How long a finished game stays on, so that its result can be read. */
const LINGER_MS = 4000;

/** A game with no move for this long gives way to a live one, if there is one. */
const STALLED_MS = 60_000;

/** Reports whether the viewer has a dialog open or a line half typed, which changing game would throw away. */
function viewerIsBusy() {
  const fields = /** @type {NodeListOf<HTMLInputElement>} */ (document.querySelectorAll('.chat input'));
  return Boolean(document.querySelector('dialog[open]')) || [...fields].some((field) => field.value);
}

/** Shows the most watched live game to its end, and then the next. */
export function TvPage() {
  /** @type {Polled<Lobby>} */
  const { data: lobby, failed } = usePolled('api/lobby', LOBBY_POLL_MS);
  const [code, setCode] = useState('');
  const [showing, setShowing] = useState(/** @type {'live' | 'stalled' | 'over'} */ ('over'));
  const timer = useRef(0);
  const onProgress = (/** @type {boolean} */ playing) => {
    setShowing('live');
    clearTimeout(timer.current);
    timer.current = setTimeout(() => setShowing(playing ? 'stalled' : 'over'), playing ? STALLED_MS : LINGER_MS);
  };
  const show = (/** @type {string} */ next) => {
    setCode(next);
    onProgress(true);
  };
  useEffect(() => {
    if (!lobby || viewerIsBusy()) return;
    // Live games come first in the list. An idle one is worth changing to only from one that is over.
    const next = lobby.playing.find((game) => game.code !== code);
    const stalled = showing === 'stalled' || lobby.playing.some((game) => game.code === code && game.idle);
    if (next && (showing === 'over' || (stalled && !next.idle))) show(next.code);
    else if (showing !== 'live' && !lobby.tv) setCode('');
  }, [showing, lobby]);

  const banner = h('span', { class: 'pill live' }, t('app.tv'));
  if (code) return h(RoomPage, { key: code, code, banner, onProgress });
  if (failed)
    return h(Notice, { title: t('app.reconnecting'), text: t(failed.outage ? 'app.outage' : 'app.unreachable') });
  if (!lobby || (lobby.tv && !viewerIsBusy())) return h(Page, { title: t('app.tv'), layout: 'notice', banner });
  const startMatch = async () => show((await api('api/rooms', { seats: ['master', 'strong'], public: true })).code);
  return h(
    Notice,
    { title: t('home.tvOff'), text: t('home.tvOffHint') },
    h(Button, { kind: 'primary', onClick: startMatch }, t('home.botMatch')),
  );
}

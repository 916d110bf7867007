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
  // TV stays with a player who thinks for long, but never turns to a game in which nobody is moving.
  const live = lobby?.playing.filter((game) => !game.idle) ?? [];
  useEffect(() => {
    if (!lobby || viewerIsBusy()) return;
    const next = live.find((game) => game.code !== code);
    const shown = lobby.playing.find((game) => game.code === code);
    if (next && (showing !== 'live' || shown?.idle)) show(next.code);
    else if (showing !== 'live' && !shown) setCode('');
  }, [showing, lobby]);

  const banner = h('span', { class: 'pill live' }, t('app.tv'));
  if (code) return h(RoomPage, { key: code, code, banner, onProgress });
  if (failed)
    return h(Notice, { title: t('app.reconnecting'), text: t(failed.outage ? 'app.outage' : 'app.unreachable') });
  if (!lobby || (live.length > 0 && !viewerIsBusy())) return h(Page, { title: t('app.tv'), layout: 'notice', banner });
  const startMatch = async () => show((await api('api/rooms', { seats: ['master', 'strong'], public: true })).code);
  return h(
    Notice,
    { title: t('home.tvOff'), text: t('home.tvOffHint') },
    h(Button, { kind: 'primary', onClick: startMatch }, t('home.botMatch')),
  );
}

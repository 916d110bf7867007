/** @import { ComponentType } from 'preact' */
import { h, render } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { preferences } from './core/profile.js';
import { parseCode, path, startRouter } from './core/router.js';
import { useStore } from './core/store.js';
import { HomePage } from './home/home.js';
import { NoSuchRoom } from './home/join.js';
import { TvPage } from './home/tv.js';
import { RoomPage } from './room/room.js';
import { Button } from './ui/controls.js';
import { Notice, Page } from './ui/page.js';

function App() {
  const current = useStore(path);
  const [section, typed = '', game] = current.split('/');
  const code = parseCode(typed);
  // A screen reader starts each new screen at its top.
  useEffect(() => {
    if (document.activeElement === document.body && current !== firstPath) document.querySelector('main')?.focus();
  }, [current]);

  if (section === 'tv') return h(TvPage, null);
  if (section !== 'r') return h(HomePage, null);
  if (!code) return h(NoSuchRoom, { typed });
  if (game) return h(Replay, { key: `${code}/${game}`, code, game: Number(game) });
  return h(RoomPage, { key: code, code });
}

/**
 * Fetches the replay's modules only when someone opens one.
 * @param {{code: string, game: number}} props
 */
function Replay(props) {
  const [loaded, setLoaded] = useState(/** @type {{ReplayPage?: ComponentType<typeof props>} | null} */ (null));
  useEffect(() => {
    import('./replay/page.js').then(setLoaded, () => setLoaded({}));
  }, []);
  if (!loaded) return h(Page, { layout: 'notice' });
  if (loaded.ReplayPage) return h(loaded.ReplayPage, props);
  return h(
    Notice,
    { title: 'The replay did not load', text: 'The server could not be reached.' },
    h(Button, { kind: 'primary', onClick: () => location.reload() }, 'Try again'),
  );
}

const firstPath = path.value;
preferences.follow(({ theme }) => document.documentElement.setAttribute('data-theme', theme));
startRouter();
render(h(App, null), /** @type {HTMLElement} */ (document.getElementById('app')));

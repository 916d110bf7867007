import { h } from 'preact';
import { useState } from 'preact/hooks';
import { openRoom, quickPlay } from '../core/api.js';
import { prefer, preferences } from '../core/profile.js';
import { useStore } from '../core/store.js';
import { capitalised, clockText, LEVELS, sizeText } from '../core/words.js';
import { Button, labelled, NameInput, Select } from '../ui/controls.js';
import { Diagram, HelpDialog } from '../ui/help.js';
import { Page } from '../ui/page.js';
import { CodeForm } from './join.js';
import { LiveLobby, MyGameList } from './lists.js';
import { NewGameDialog } from './new-game.js';
import { CLOCKS } from './settings-form.js';

/** A game under way, for the front page. */
const SHOWPIECE = {
  cols: 4,
  rows: 4,
  moves: [
    6, 0, 2, 17, 5, 8, 35, 14, 28, 36, 3, 30, 26, 7, 33, 15, 21, 39, 18, 11, 34, 29, 38, 19, 37, 13, 31, 12, 16, 20,
  ],
};

export function HomePage() {
  const { name, wish } = useStore(preferences);
  const [dialog, setDialog] = useState('');
  const terms = { cols: Number(wish.side), rows: Number(wish.side), clock: CLOCKS[Number(wish.clock)] };
  const choose = (/** @type {keyof typeof wish} */ key) => ({
    name: key,
    value: wish[key],
    onChoose: (/** @type {string} */ choice) => prefer({ wish: { ...wish, [key]: choice } }),
  });
  const onClose = () => setDialog('');
  const [importer, setImporter] = useState(/** @type {typeof import('../replay/import.js') | null} */ (null));
  const openImport = async () => {
    setImporter(await import('../replay/import.js'));
    setDialog('import');
  };

  const options = h(
    'details',
    { class: 'wish' },
    h('summary', null, `${sizeText(terms)} · ${wish.seats} players · ${clockText(terms.clock)}`),
    h(
      'div',
      { class: 'inline-form' },
      labelled(
        'Boxes',
        h(Select, { ...choose('side'), choices: ['3', '4', '5', '7', '10'].map((n) => [n, `${n}×${n}`]) }),
      ),
      labelled('Players', h(Select, { ...choose('seats'), choices: [...'2345678'].map((n) => [n, n]) })),
      labelled(
        'Clock',
        h(Select, { ...choose('clock'), choices: CLOCKS.map((clock, i) => [`${i}`, clockText(clock)]) }),
      ),
    ),
  );
  const bots = Object.entries(LEVELS).map(([level, manner], rank) => {
    const seats = ['open', ...Array(Number(wish.seats) - 1).fill(level)];
    const pips = h(
      'span',
      { class: 'pips', 'aria-hidden': true },
      Array.from({ length: rank + 1 }, () => h('i', null)),
    );
    return h(Button, { title: manner, onClick: () => openRoom({ ...terms, seats }) }, pips, capitalised(level));
  });

  return h(
    Page,
    { layout: 'home' },
    h(
      'section',
      { class: 'hero' },
      h(
        'div',
        { class: 'stack' },
        h('h1', null, 'Draw a line. ', h('br', null), 'Close a box. ', h('br', null), h('em', null, 'Go again.')),
        h('p', { class: 'lead' }, 'Dots and Boxes for two to eight. A minute to learn, and deeper than you remember.'),
        h(
          'div',
          { class: 'inline-form play-now' },
          h(Button, { kind: 'primary', onClick: () => quickPlay({ ...terms, seats: Number(wish.seats) }) }, 'Play now'),
          h(NameInput, {
            value: name,
            onText: (text) => prefer({ name: text }),
            placeholder: 'Your name (optional)',
            'aria-label': 'Your name',
          }),
        ),
        options,
      ),
      h(Diagram, { ...SHOWPIECE, label: 'A game of Dots and Boxes under way' }),
    ),
    h(
      'div',
      { class: 'ways' },
      way('Play a bot', 'From a gentle start to a real test.', h('div', { class: 'levels' }, bots)),
      way(
        'Play friends',
        'Set the table and send a link, or pass one device around.',
        h(Button, { onClick: () => setDialog('new') }, 'Set up a game'),
      ),
      way('Have a code?', 'Take a seat at a friend’s table, or just watch.', h(CodeForm, null)),
    ),
    h(MyGameList, null),
    h(LiveLobby, null),
    h(
      'div',
      { class: 'actions foot' },
      h(Button, { kind: 'quiet', onClick: () => setDialog('help') }, 'How to play'),
      h(Button, { kind: 'quiet', onClick: openImport }, 'Open a game record'),
    ),
    dialog === 'import' && importer && h(importer.ImportDialog, { onClose }),
    dialog === 'new' && h(NewGameDialog, { onClose }),
    dialog === 'help' && h(HelpDialog, { onClose }),
  );
}

/**
 * @param {string} title
 * @param {string} text
 * @param {import('preact').ComponentChildren} control
 */
function way(title, text, control) {
  return h('section', { class: 'card' }, h('h2', null, title), h('p', { class: 'muted' }, text), control);
}

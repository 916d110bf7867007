/** @import { Settings, Variation } from '../core/wire.js' */
/** @import { Source } from '../replay/reading.js' */
import { h } from 'preact';
import { useState } from 'preact/hooks';
import { api, openRoom } from '../core/api.js';
import { t } from '../core/text.js';
import { botChoices } from '../home/choices.js';
import { readPosition } from '../replay/reading.js';
import { RecordForm } from '../replay/record-form.js';
import { Form, labelled, Segments, Select } from '../ui/controls.js';
import { Dialog } from '../ui/dialog.js';
import { sideNames } from './parts.js';

const EXAMPLE = '+--+--+  +\n|A |\n+--+  +  +\n      |\n+  +--+  +\nturn: B';

/** @param {{onRead: (variation: Variation) => void, onClose: () => void}} props */
export function PasteDialog({ onRead, onClose }) {
  const onOpen = (/** @type {Source} */ source) => readPosition(source, onRead);
  return h(
    Dialog,
    { title: t('study.pasteTitle'), onClose },
    h(RecordForm, { intro: t('study.pasteIntro'), example: EXAMPLE, onOpen }),
  );
}

/** @param {{variation: Variation, turn: number, onClose: () => void}} props */
export function PlayDialog({ variation, turn, onClose }) {
  const [side, setSide] = useState(`${turn}`);
  const levels = botChoices();
  const [level, setLevel] = useState(levels[levels.length - 1][0]);
  const onSubmit = async () => {
    /** @type {Settings['position']} */
    const position = await api('api/positions/start', variation);
    const { cols, rows } = variation.board;
    await openRoom({ cols, rows, seats: ['0', '1'].map((seat) => (seat === side ? 'open' : level)), position });
  };
  const sides = sideNames().map((name, seat) => [`${seat}`, seat === turn ? t('replay.toMove', { name }) : name]);
  return h(
    Dialog,
    { title: t('study.playFromHere'), onClose },
    h(
      Form,
      { class: 'stack', onSubmit },
      h(Segments, { label: t('study.yourSide'), value: side, choices: sides, onChoose: setSide }),
      labelled(t('study.opponent'), h(Select, { value: level, choices: levels, onChoose: setLevel })),
      h('button', { type: 'submit', class: 'button primary' }, t('study.startGame')),
    ),
  );
}

// What anyone can do about another player: hide their chat, block them, or report them.
/** @import { ReportReason, Scene } from '../core/wire.js' */
/** @import { Other } from '../ui/concern-button.js' */
import { h } from 'preact';
import { useState } from 'preact/hooks';
import { Pending, useAnswer } from '../account/fetching.js';
import { api, useInfo } from '../core/api.js';
import { prefer, preferences } from '../core/profile.js';
import { useStore } from '../core/store.js';
import { shownName, t } from '../core/text.js';
import { Button, labelled, Select, Switch, TextInput, useAction } from '../ui/controls.js';
import { Dialog } from '../ui/dialog.js';
import { toast } from '../ui/notices.js';
import 'texts:moderation,profile';

const MAX_TEXT = 1000;

/** How many people's chat this browser remembers to hide. */
const MOST_HIDDEN = 100;

/** @returns {[ReportReason, string][]} */
export const reportReasons = () => [
  ['abuse', t('moderation.abuse')],
  ['cheating', t('moderation.cheating')],
  ['name', t('moderation.name')],
  ['other', t('moderation.other')],
];

/** @param {{others: Other[], scene?: Scene, onClose: () => void}} props one with no player stands for the scene itself */
export function ConcernDialog({ others, scene, onClose }) {
  const { database } = useInfo();
  // The choice is fixed as the dialog opens, so that someone else's new line cannot change who is reported.
  const [listed] = useState(others);
  const [chosen, setChosen] = useState('0');
  const [text, setText] = useState('');
  const { player, name = '' } = listed[Number(chosen)] ?? {};
  const report = async (/** @type {ReportReason} */ reason) => {
    await api('api/reports', { player, ...scene, reason, text });
    onClose();
    toast(t('moderation.reported'));
  };
  const choices = listed.map((other, i) => [`${i}`, shownName(other.name)]);
  return h(
    Dialog,
    { title: listed.length > 1 ? t('app.concern') : name, onClose },
    listed.length > 1 && labelled(t('moderation.who'), h(Select, { value: chosen, choices, onChoose: setChosen })),
    player && h('div', null, h(HideSwitch, { player }), database && h(BlockSwitch, { player })),
    database && [
      h('h3', null, t('moderation.reportFor')),
      labelled(t('moderation.details'), h(TextInput, { value: text, onText: setText, maxLength: MAX_TEXT })),
      h(
        'div',
        { class: 'pairs' },
        reportReasons().map(([reason, label]) => h(Button, { key: reason, onClick: () => report(reason) }, label)),
      ),
      scene?.room && h('p', { class: 'muted' }, t('moderation.chatGoesAlong')),
    ],
  );
}

/** @param {{player: string}} props */
function HideSwitch({ player }) {
  const { hidden } = useStore(preferences);
  const others = hidden.filter((one) => one !== player);
  return h(Switch, {
    label: t('moderation.hide'),
    checked: hidden.includes(player),
    onToggle: (on) => prefer({ hidden: on ? [...others, player].slice(-MOST_HIDDEN) : others }),
  });
}

/** @param {{player: string}} props */
function BlockSwitch({ player }) {
  /** @type {{data?: {blocks: {player: string}[]}, error?: unknown, reload: () => void}} */
  const { data, error, reload } = useAnswer('api/me/blocks');
  const [, run] = useAction();
  if (error) return h(Pending, { error });
  return h(Switch, {
    label: t('moderation.block'),
    checked: Boolean(data?.blocks.some((block) => block.player === player)),
    onToggle: (on) => run(() => api(`api/me/blocks/${player}`, undefined, on ? 'PUT' : 'DELETE').then(reload)),
  });
}

// What is shown on the board, the same in words, and ways of taking the game elsewhere.
/** @import { Position } from '../board/position.js' */
/** @import { Chain } from './chains.js' */
/** @import { Replay } from './page.js' */
/** @import { Proof } from '../core/wire.js' */
import { h } from 'preact';
import { useState } from 'preact/hooks';
import { download } from '../account/fetching.js';
import { edgeText } from '../board/geometry.js';
import { useLink } from '../core/api.js';
import { isDeviceRoom } from '../core/device.js';
import { t } from '../core/text.js';
import { fragmentOf, fromMoversSide, setupOf } from '../learn/variation.js';
import { Button, Switch } from '../ui/controls.js';
import { toast } from '../ui/notices.js';
import { signed } from './review.js';
import { percentText } from './wording.js';

/** @typedef {{chains: boolean, numbers: boolean}} Layers */

const keys = () => [
  ['← →', t('replay.keysMove')],
  [t('replay.keyShift'), t('replay.keysTurn')],
  [t('replay.keyHomeEnd'), t('replay.keysEnds')],
  ['N, P', t('replay.keysDeciding')],
  [t('replay.keySpace'), t('replay.keysPlay')],
];

/** @param {string[][]} pairs */
const definitions = (pairs) =>
  h(
    'dl',
    null,
    pairs.map(([term, text]) => [h('dt', null, term), h('dd', null, text)]),
  );

/**
 * @param {object} props
 * @param {Replay} props.replay
 * @param {Layers} props.layers
 * @param {(layers: Layers) => void} props.onLayers
 * @param {boolean} props.reviewed
 * @param {Chain[]} props.chains
 * @param {Proof} [props.proof]
 */
export function Tools({ replay, layers, onLayers, reviewed, chains, proof }) {
  const { room, ply, live } = replay;
  const route = `api/rooms/${room.code}/games/${room.game}/record`;
  const save = () => download(route, `${room.code}-${room.game}.dots`); // A plain link would carry no token.
  const toggle = (/** @type {keyof Layers} */ layer, /** @type {string} */ label) =>
    h(Switch, { label, checked: layers[layer], onToggle: (on) => onLayers({ ...layers, [layer]: on }) });
  return h(
    'section',
    { class: 'card replay-tools', 'aria-label': t('replay.tools') },
    h(
      'div',
      { class: 'actions' },
      !isDeviceRoom(route) && h(CopyLink, { page: `r/${room.code}/${room.game}#${ply}` }),
      h(Button, { kind: 'quiet', onClick: save }, t('replay.download')),
      !live && h('a', { class: 'button quiet', href: `analysis#${analysisOf(replay)}` }, t('replay.analyse')),
      !room.imported && h('a', { class: 'button quiet', href: `r/${room.code}` }, t('replay.backToRoom')),
    ),
    !live && toggle('chains', t('replay.showChains')),
    reviewed && toggle('numbers', t('replay.showMargins')),
    !live && h(InWords, { position: replay.position, chains, edges: proof?.edges }),
    h('details', { class: 'keys' }, h('summary', null, t('replay.keys')), definitions(keys())),
  );
}

/**
 * Returns the analysis board's address for a game. That board has two sides, so with more seats it gets
 * only the position, as the mover against the rest.
 * @param {Replay} replay
 */
function analysisOf({ room, ply, position }) {
  if (room.seats.length > 2) return fragmentOf({ board: fromMoversSide(setupOf(position)), moves: [] });
  const { cols, rows, drawn, first, moves } = room;
  return fragmentOf({ board: { cols, rows, drawn, turn: first }, moves }, ply);
}

/** @param {{page: string}} props page is relative to the site */
export function CopyLink({ page }) {
  const link = useLink(page).href;
  const copy = async () => {
    // A plain-http address has no clipboard.
    const copied = await navigator.clipboard?.writeText(link).then(
      () => true,
      () => false,
    );
    toast(copied ? t('replay.linkCopied') : t('replay.linkIs', { link }));
  };
  return h(Button, { kind: 'quiet', onClick: copy }, t('replay.copyLink'));
}

/**
 * Lists what the board shows, for someone who cannot see it.
 * @param {{position: Position, chains: Chain[], edges?: Record<string, number>, chances?: Record<string, number>, keep?: number[]}} props
 *   edges has proved margins, chances those of the other edges, and keep the edges that keep control
 */
export function InWords({ position, chains, edges = {}, chances = {}, keep = [] }) {
  const [open, setOpen] = useState(false);
  const lengths = (/** @type {boolean} */ loop) =>
    chains.flatMap((chain) => (chain.loop === loop ? [chain.boxes.length] : [])).join(', ') || t('replay.none');
  /** @type {(worth: Record<string, number>, label: (value: number) => string) => string[][]} */
  const bestFirst = (worth, label) =>
    [...new Set(Object.values(worth))]
      .sort((a, b) => b - a)
      .map((value) => {
        const equals = Object.keys(worth).filter((edge) => worth[edge] === value);
        return [label(value), equals.map((edge) => edgeText(position, Number(edge))).join(', ')];
      });
  return h(
    'details',
    { onToggle: (/** @type {Event} */ event) => setOpen(/** @type {HTMLDetailsElement} */ (event.target).open) },
    h('summary', null, t('replay.inWords')),
    open &&
      definitions([
        [t('replay.chains'), lengths(false)],
        [t('replay.loops'), lengths(true)],
        ...(keep.length > 0
          ? [[t('replay.keepsControl'), keep.map((edge) => edgeText(position, edge)).join(', ')]]
          : []),
        ...bestFirst(edges, (margin) => t('replay.margin', { margin: signed(margin) })),
        ...bestFirst(chances, (chance) =>
          t('replay.chanceOf', { name: t('replay.chance'), percent: percentText(chance) }),
        ),
      ]),
  );
}

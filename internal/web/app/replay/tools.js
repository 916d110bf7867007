// What is shown on the board, the same in words, and ways of taking the game elsewhere.
/** @import { Chain } from './chains.js' */
/** @import { Study } from './page.js' */
/** @import { Proof } from './review.js' */
import { h } from 'preact';
import { useState } from 'preact/hooks';
import { edgeText } from '../board/geometry.js';
import { useLink } from '../core/api.js';
import { Button, Switch } from '../ui/controls.js';
import { toast } from '../ui/notices.js';
import { signed } from './review.js';

/** @typedef {{chains: boolean, numbers: boolean}} Layers */

const KEYS = [
  ['← →', 'A move back or on'],
  ['Shift ← →', 'A whole turn'],
  ['Home, End', 'The start, the end'],
  ['N, P', 'Next and previous move that mattered'],
  ['Space', 'Play or pause'],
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
 * @param {Study} props.study
 * @param {Layers} props.layers
 * @param {(layers: Layers) => void} props.onLayers
 * @param {boolean} props.reviewed
 * @param {Chain[]} props.chains
 * @param {Proof} [props.proof]
 */
export function Tools({ study, layers, onLayers, reviewed, chains, proof }) {
  const { room, ply, live } = study;
  const [worded, setWorded] = useState(false);
  const toggle = (/** @type {keyof Layers} */ layer, /** @type {string} */ label) =>
    h(Switch, { label, checked: layers[layer], onToggle: (on) => onLayers({ ...layers, [layer]: on }) });
  const link = useLink(`r/${room.code}/${room.game}#${ply}`).href;
  const copyLink = async () => {
    // A plain-http address has no clipboard.
    const copied = await navigator.clipboard?.writeText(link).then(
      () => true,
      () => false,
    );
    toast(copied ? 'The link to this move is copied.' : `The link to this move is ${link}`);
  };
  return h(
    'section',
    { class: 'card replay-tools', 'aria-label': 'View and share' },
    h(
      'div',
      { class: 'actions' },
      h(Button, { kind: 'quiet', onClick: copyLink }, 'Copy link'),
      h(
        'a',
        { class: 'button quiet', href: `api/rooms/${room.code}/games/${room.game}/record`, download: '' },
        'Download',
      ),
      !room.imported && h('a', { class: 'button quiet', href: `r/${room.code}` }, 'Back to the room'),
    ),
    !live && toggle('chains', 'Chains and loops'),
    reviewed && toggle('numbers', 'Where each edge leads'),

    !live &&
      h(
        'details',
        { onToggle: (/** @type {Event} */ event) => setWorded(/** @type {HTMLDetailsElement} */ (event.target).open) },
        h('summary', null, 'This position in words'),
        worded && definitions(inWords(study, chains, proof)),
      ),
    h('details', { class: 'keys' }, h('summary', null, 'Keys'), definitions(KEYS)),
  );
}

/**
 * @param {Study} study
 * @param {Chain[]} chains
 * @param {Proof} [proof]
 */
function inWords({ position }, chains, proof) {
  const lengths = (/** @type {boolean} */ loop) =>
    chains.flatMap((chain) => (chain.loop === loop ? [chain.boxes.length] : [])).join(', ') || 'none';
  const edges = Object.entries(proof?.edges ?? {});
  const margins = [...new Set(edges.map(([, margin]) => margin))].sort((a, b) => b - a);
  const leadingTo = (/** @type {number} */ margin) =>
    edges.flatMap(([edge, its]) => (its === margin ? [edgeText(position, Number(edge))] : [])).join(', ');
  return [
    ['Chains', lengths(false)],
    ['Loops', lengths(true)],
    ...margins.map((margin) => [`Margin ${signed(margin)}`, leadingTo(margin)]),
  ];
}

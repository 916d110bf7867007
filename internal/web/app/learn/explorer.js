// What was played from a position in the site's games.
/** @import { Board as Setup, Explorer as Found } from '../core/wire.js' */
/** @import { Node } from './tree.js' */
import { h } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { edgeShape } from '../board/drawing.js';
import { edgeText } from '../board/geometry.js';
import { api, useInfo } from '../core/api.js';
import { offline } from '../core/device.js';
import { useStore } from '../core/store.js';
import { t } from '../core/text.js';
import { percentText } from '../replay/wording.js';
import { SETTLE_MS } from './evaluation.js';
import { edgeLabel } from './moves.js';
import { movesTo } from './tree.js';

const MOST_ROWS = 8;

/** @type {WeakMap<Node, Found | null>} null where the server would not say */
const known = new WeakMap();

/**
 * A card of the commonest moves. It is left out where there is no archive to ask.
 * @param {object} props
 * @param {Setup} props.board where the node's tree begins
 * @param {Node} props.node
 * @param {string} props.name the mover's
 * @param {(edge: number) => void} props.onPick
 * @param {(edge: number | undefined) => void} props.onPoint hears which move the pointer or the focus is on
 */
export function Explorer({ board, node, name, onPick, onPoint }) {
  const [, redraw] = useState({});
  const [{ database }, away] = [useInfo(), useStore(offline)];
  const served = database && !away;
  useEffect(() => {
    onPoint(undefined);
    if (!served || known.get(node)) return;
    const ask = async () => {
      known.set(node, await api('api/explorer', { board, moves: movesTo(node) }).catch(() => null));
      redraw({});
    };
    const timer = setTimeout(ask, SETTLE_MS);
    return () => clearTimeout(timer);
  }, [node, served]);
  const found = known.get(node);
  if (!served || found === null) return null;

  const rows = found?.edges.slice(0, MOST_ROWS).map(({ edge, games, score }) => {
    const [point, leave] = [() => onPoint(edge), () => onPoint(undefined)];
    const pointing = { onPointerEnter: point, onFocus: point, onPointerLeave: leave, onBlur: leave };
    return h(
      'li',
      { key: edge },
      h(
        'button',
        {
          type: 'button',
          'data-explored': edge,
          title: edgeText(board, edge),
          onClick: () => onPick(edge),
          ...pointing,
        },
        h('b', { dir: 'ltr' }, edgeLabel(board, edge)),
        h('span', { class: 'muted' }, t('explorer.games', { count: games })),
        h('span', { class: 'shares' }, h('i', { style: { width: `${100 * score}%` } })),
        h('span', null, percentText(score)),
      ),
    );
  });
  return h(
    'section',
    { class: 'card explorer', 'aria-busy': !found },
    h('h2', null, t('explorer.title')),
    found?.games === 0 && h('p', { class: 'muted' }, t('explorer.none')),
    rows?.length ? [h('ol', null, rows), h('small', null, t('explorer.scoreMeans', { name }))] : null,
  );
}

/** @param {{position: import('../board/position.js').Position, edge?: number}} props */
export const PointedMark = ({ position, edge }) =>
  edge === undefined ? null : h('rect', { class: 'hinted', ...edgeShape(position, edge, 26) });

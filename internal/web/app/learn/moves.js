/** @import { ComponentChildren } from 'preact' */
/** @import { Node } from './tree.js' */
/** @import { Board as Setup } from '../core/wire.js' */
import { h } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import { edgeEnds, edgeText } from '../board/geometry.js';
import { positionAt } from '../board/position.js';
import { t } from '../core/text.js';
import { Button } from '../ui/controls.js';
import { isMainLine, lineEnd, movesTo, pathTo, promote } from './tree.js';
import { gameOf } from './variation.js';

/**
 * Writes an edge briefly, by its two dots.
 * @param {Setup} board
 * @param {number} edge
 */
export function edgeLabel(board, edge) {
  const [from, to] = edgeEnds(board, edge);
  return `${from.x},${from.y}–${to.x},${to.y}`;
}

/**
 * The tree of variations. Each is indented under the move that it replaces.
 * @param {{board: Setup, node: Node, go: (node: Node) => void, onDelete: () => void}} props
 */
export function Moves({ board, node, go, onDelete }) {
  const list = useRef(/** @type {HTMLDivElement | null} */ (null));
  // scrollIntoView would move the page as well, and take the board out of sight on a phone.
  useEffect(() => {
    const current = /** @type {HTMLElement | null | undefined} */ (list.current?.querySelector('[aria-current=true]'));
    list.current?.scrollTo(0, (current?.offsetTop ?? 0) - list.current.clientHeight / 2);
  }, [node]);

  /** @type {(first: Node) => ComponentChildren} */
  const line = (first) => {
    const end = lineEnd(first);
    const { plays } = positionAt(gameOf(board, movesTo(end)));
    return pathTo(end)
      .slice(first.ply)
      .map((move) => {
        const [main, ...others] = move.parent?.children ?? [];
        const props = {
          class: `seat-${plays[move.ply - 1].seat}`,
          title: t('study.atMove', { ply: move.ply, edge: edgeText(board, move.edge) }),
          'aria-current': move === node,
          onClick: () => go(move),
        };
        return [
          h('button', { type: 'button', ...props }, h('b', null, move.ply), ` ${edgeLabel(board, move.edge)}`),
          move === main && others.map((other) => h('div', { class: 'variation', role: 'group' }, line(other))),
        ];
      });
  };
  const [first] = pathTo(node)[0].children;
  const makeMain = () => {
    promote(node);
    go(node);
  };
  return h(
    'section',
    { class: 'card move-tree', 'aria-label': t('study.moves') },
    first
      ? h('div', { ref: list, class: 'move-list' }, line(first))
      : h('p', { class: 'muted' }, t('study.noMovesYet')),
    h(
      'div',
      { class: 'actions' },
      node.parent && h(Button, { kind: 'quiet', onClick: onDelete }, t('study.deleteMove')),
      !isMainLine(node) && h(Button, { kind: 'quiet', onClick: makeMain }, t('study.makeMain')),
    ),
  );
}

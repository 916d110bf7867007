// Setting up a position by hand. A box with four sides always has an owner, and no other box has.
/** @import { Point } from '../board/geometry.js' */
/** @import { Board as Setup } from '../core/wire.js' */
import { h } from 'preact';
import { useEffect, useMemo, useState } from 'preact/hooks';
import { Board } from '../board/board.js';
import { describeEdge } from '../board/cursor.js';
import { boxSides } from '../board/geometry.js';
import { NOBODY, positionAt } from '../board/position.js';
import { t } from '../core/text.js';
import { Button, labelled, Segments, Select } from '../ui/controls.js';
import { announce } from '../ui/notices.js';
import { focusBoard, Scores, sideNames } from './parts.js';
import { useUndo } from './undo.js';
import { gameOf, MAX_SIDE } from './variation.js';

/** A click this near the middle of a box, in boxes, means the box and not an edge. */
const MIDDLE = 0.24;

/**
 * Returns a board with other edges, and gives the boxes that they complete to a seat.
 * @param {Setup} board
 * @param {number[]} edges
 * @param {number} seat
 */
function withEdges(board, edges, seat) {
  const drawn = new Set(edges);
  const owners = Array.from({ length: board.cols * board.rows }, (_, box) => {
    const owner = board.owners?.[box] ?? NOBODY;
    if (!boxSides(board, box).every((side) => drawn.has(side))) return NOBODY;
    return owner === NOBODY ? seat : owner;
  });
  return { ...board, drawn: [...drawn].sort((a, b) => a - b), owners };
}

/**
 * Returns the box whose middle is at a point, or -1.
 * @param {Setup} board
 * @param {Point} point
 */
function boxAt({ cols, rows }, { x, y }) {
  const central = [x, y].every((along) => Math.abs((along % 1) - 0.5) <= MIDDLE);
  return central && x < cols && y < rows ? Math.floor(y) * cols + Math.floor(x) : -1;
}

/** @param {{board: Setup, show: (board: Setup) => void, onDone: () => void, onClose: () => void}} props */
export function Editor({ board, show, onDone, onClose }) {
  const [keep, undoButtons] = useUndo(board, show);
  const setBoard = (/** @type {Setup} */ changed) => {
    keep(board);
    show(changed);
  };
  const [taker, setTaker] = useState(0);
  const position = useMemo(() => positionAt(gameOf(board)), [board]);
  const names = sideNames();
  useEffect(focusBoard, []);

  const owners = [...position.owners];
  const give = (/** @type {number} */ box, /** @type {number} */ seat) =>
    setBoard({ ...board, owners: owners.with(box, seat) });
  const onPick = (/** @type {number} */ edge, /** @type {Point | undefined} */ at) => {
    const box = at ? boxAt(board, at) : -1;
    if (box >= 0 && owners[box] !== NOBODY) return give(box, 1 - owners[box]);
    if (box >= 0) return setBoard(withEdges(board, [...board.drawn, ...boxSides(board, box)], taker));
    const others = board.drawn.filter((drawn) => drawn !== edge);
    const changed = withEdges(board, others.length < board.drawn.length ? others : [...others, edge], taker);
    setBoard(changed);
    announce(describeEdge(positionAt(gameOf(changed)), edge));
  };
  const blank = (/** @type {Partial<Setup>} */ size) => setBoard({ ...board, ...size, drawn: [], owners: undefined });
  const side = (/** @type {'cols' | 'rows'} */ name, /** @type {string} */ label) => {
    const choices = Array.from({ length: MAX_SIDE }, (_, i) => [`${i + 1}`, `${i + 1}`]);
    return labelled(
      label,
      h(Select, { value: `${board[name]}`, choices, onChoose: (n) => blank({ [name]: Number(n) }) }),
    );
  };
  /** @type {(label: string, seat: number, choose: (seat: number) => void) => import('preact').ComponentChildren} */
  const sides = (label, seat, choose) =>
    h(Segments, {
      label,
      value: `${seat}`,
      choices: names.map((name, i) => [`${i}`, name]),
      onChoose: (i) => choose(Number(i)),
    });
  const transfers = names.map((name, seat) =>
    h(
      Button,
      { disabled: !owners.includes(1 - seat), onClick: () => give(owners.lastIndexOf(1 - seat), seat) },
      t('study.giveBox', { name }),
    ),
  );
  return [
    h('h1', null, t('study.editTitle')),
    h('p', { class: 'muted' }, t('study.editHow')),
    h(Scores, { position, names }),
    h('div', { class: 'stage' }, h(Board, { position, marks: names, seat: taker, onPick, coordinates: true })),
    h(
      'div',
      { class: 'card' },
      h(
        'div',
        { class: 'pairs' },
        sides(t('study.whoMoves'), board.turn, (turn) => setBoard({ ...board, turn })),
        sides(t('study.whoTakes'), taker, setTaker),
        side('cols', t('study.columns')),
        side('rows', t('study.rows')),
        transfers,
      ),
    ),
    h(
      'div',
      { class: 'actions' },
      h(Button, { kind: 'primary', onClick: onDone }, t('study.editDone')),
      h(Button, { onClick: () => blank({}) }, t('study.clear')),
      undoButtons,
      h(Button, { kind: 'quiet', onClick: onClose }, t('app.cancel')),
    ),
  ];
}

// The analysis board: any position, played by both sides, with what the solver can prove of it.
/** @import { Node } from './tree.js' */
/** @import { Board as Setup, Variation } from '../core/wire.js' */
import { h } from 'preact';
import { useEffect, useMemo, useRef, useState } from 'preact/hooks';
import { Board } from '../board/board.js';
import { edgeText } from '../board/geometry.js';
import { useKeys } from '../board/keys.js';
import { FREE, NOBODY, positionAt } from '../board/position.js';
import { t } from '../core/text.js';
import { useFragment } from '../replay/address.js';
import { chainsOf } from '../replay/chains.js';
import { ChainOutlines, ChanceMarks, ControlMarks, EdgeMarks } from '../replay/marks.js';
import { OtherReadingOffer, readPosition } from '../replay/reading.js';
import { CopyLink, InWords } from '../replay/tools.js';
import { Verdict } from '../replay/verdict.js';
import { Button, Switch } from '../ui/controls.js';
import { IconButton } from '../ui/icons.js';
import { announce, complain } from '../ui/notices.js';
import { Page } from '../ui/page.js';
import { PasteDialog, PlayDialog } from './analysis-dialogs.js';
import { Editor } from './editor.js';
import { useEvaluation } from './evaluation.js';
import { Explorer, PointedMark } from './explorer.js';
import { Moves } from './moves.js';
import { focusBoard, Scores, StudyLinks, sideNames } from './parts.js';
import { lineEnd, linesOf, movesTo, newTree, pathTo, play, prune } from './tree.js';
import { useUndo } from './undo.js';
import { fragmentOf, gameOf, parseFragment, setupOf } from './variation.js';
import 'texts:explorer';
import './analysis.css';

/** The largest square board that is proved at once from its first move. */
const BLANK = { board: { cols: 3, rows: 3, drawn: [], turn: 0 }, moves: [] };

/** @typedef {{board: Setup, node: Node, badLink?: boolean}} Place */

/**
 * @param {Variation & {ply?: number, root?: Node}} variation
 * @returns {Place}
 */
const placeOf = ({ board, moves, ply = moves.length, root = newTree() }) => ({
  board,
  node: pathTo(moves.reduce(play, root))[ply],
});

function linkedPlace(fragment = location.hash.slice(1)) {
  const linked = parseFragment(fragment);
  return { ...placeOf(linked ?? BLANK), badLink: !linked && fragment !== '' };
}

/** Returns the position that was being set up, which the address holds beside the analysis. */
const linkedDraft = () => parseFragment(new URLSearchParams(location.hash.slice(1)).get('edit') ?? '')?.board;

export function AnalysisPage() {
  const [draft, setDraft] = useState(linkedDraft);
  const [place, setPlace] = useState(/** @type {() => Place} */ (linkedPlace));
  const [open, setOpen] = useState('');
  const { board, node } = place;
  const fragment = fragmentOf({ board, moves: movesTo(lineEnd(node)) }, node.ply, linesOf(pathTo(node)[0]));
  const edit = draft ? `&edit=${encodeURIComponent(fragmentOf({ board: draft, moves: [] }))}` : '';
  useFragment(fragment + edit, () => {
    setPlace(linkedPlace());
    setDraft(linkedDraft());
  });
  const [keep, undoButtons] = useUndo(fragment, (earlier) => setPlace(linkedPlace(earlier)));
  // A paste is read by the server, and replaces whatever is on the board when the answer comes.
  const shown = useRef(fragment);
  shown.current = fragment;
  const position = useMemo(() => positionAt(gameOf(board, movesTo(node))), [board, node]);

  const onClose = () => {
    setOpen('');
    setDraft(undefined);
  };
  const begin = (/** @type {Variation} */ variation) => {
    keep(shown.current);
    setPlace(placeOf(variation));
    onClose();
  };
  const onDelete = () => {
    keep(fragment);
    setPlace({ board, node: prune(node) });
  };
  useEffect(() => {
    if (open || draft) return;
    const onPaste = async (/** @type {ClipboardEvent} */ event) => {
      const text = event.clipboardData?.getData('text');
      if (!text || document.querySelector('dialog[open]')) return;
      readPosition({ bytes: await new Blob([text]).arrayBuffer(), size: '' }, begin).catch(complain);
    };
    addEventListener('paste', onPaste);
    return () => removeEventListener('paste', onPaste);
  }, [open, !draft]);
  // Closing the editor takes away whatever had the focus.
  useEffect(() => (draft ? () => void setTimeout(focusBoard) : undefined), [!draft]);
  if (draft) {
    const onDone = () => begin({ board: draft, moves: [] });
    return h(
      Page,
      { title: t('study.editTitle'), layout: 'study' },
      h(Editor, { board: draft, show: setDraft, onDone, onClose }),
    );
  }
  const tools = [
    h(Button, { onClick: () => setDraft(setupOf(position)) }, t('study.edit')),
    h(Button, { onClick: () => setOpen('paste') }, t('study.paste')),
    h(Button, { disabled: position.turn === NOBODY, onClick: () => setOpen('play') }, t('study.playFromHere')),
  ];
  return h(
    Page,
    { title: t('study.analysis'), layout: 'study analysis' },
    h(
      'div',
      { class: 'card-title' },
      h('h1', null, t('study.analysis')),
      h(CopyLink, { page: `analysis#${fragment}` }),
    ),
    h('div', { class: 'actions analysis-actions' }, tools, undoButtons),
    place.badLink && h('p', { class: 'card problem', role: 'alert' }, t('study.badLink')),
    h(OtherReadingOffer, { page: `analysis#${fragmentOf({ board, moves: movesTo(lineEnd(node)) })}` }),
    h(Analysis, { board, node, position, onDelete, go: (to) => setPlace({ board, node: to }) }),
    h(StudyLinks, null),
    open === 'paste' && h(PasteDialog, { onRead: begin, onClose }),
    open === 'play' && h(PlayDialog, { variation: { board, moves: movesTo(node) }, turn: position.turn, onClose }),
  );
}

/** @param {{board: Setup, node: Node, position: import('../board/position.js').Position, go: (node: Node) => void, onDelete: () => void}} props */
function Analysis({ board, node, position, go, onDelete }) {
  const [layers, setLayers] = useState({ chains: true, proved: true, chances: true });
  const [pointed, onPoint] = useState(/** @type {number | undefined} */ (undefined));
  const over = position.turn === NOBODY;
  const evaluation = useEvaluation(board, node, over);
  const { edges, chances, margin } = evaluation;
  const names = sideNames();
  const chains = useMemo(() => chainsOf(position), [position]);
  const underlay = useMemo(() => layers.chains && h(ChainOutlines, { position, chains }), [chains, layers.chains]);
  const guesses = Object.fromEntries(Object.entries(chances).filter(([edge]) => !(edge in edges)));
  const even = margin === undefined && evaluation.even;
  const keep = margin === undefined ? (evaluation.control?.keep ?? []) : [];
  const overlay = [
    h(ControlMarks, { position, keep }),
    layers.chances && h(ChanceMarks, { position, chances: guesses, even }),
    layers.proved && h(EdgeMarks, { position, edges, best: margin }),
    h(PointedMark, { position, edge: pointed }),
  ];

  const visit = (/** @type {Node | null | undefined} */ to) => {
    if (!to) return;
    go(to);
    announce(to.parent ? t('study.atMove', { ply: to.ply, edge: edgeText(board, to.edge) }) : t('replay.theStart'));
  };
  const onPick = (/** @type {number} */ edge) => position.edges[edge] === FREE && visit(play(node, edge));
  const likeliest = Math.max(...Object.values(chances));
  const best =
    Object.keys(edges).find((edge) => edges[edge] === margin) ??
    Object.keys(chances).find((edge) => chances[edge] === likeliest);
  const steps = {
    home: () => visit(pathTo(node)[0]),
    arrowleft: () => visit(node.parent),
    arrowright: () => visit(node.children[0]),
    end: () => visit(lineEnd(node)),
    b: () => void (best && onPick(Number(best))),
  };
  useKeys({ ...steps, backspace: steps.arrowleft });

  const forFirst = (/** @type {number | undefined} */ movers) => (position.turn === 1 && movers ? -movers : movers);
  const guessed = Object.keys(guesses).length > 0;
  const toggle = (/** @type {keyof typeof layers} */ layer, /** @type {string} */ label) =>
    h(Switch, { label, checked: layers[layer], onToggle: (on) => setLayers({ ...layers, [layer]: on }) });
  const name = names[position.turn];
  return [
    h(Scores, { position, names }),
    h(
      'div',
      { class: 'stage' },
      h(Board, { position, marks: names, seat: position.turn, onPick, underlay, overlay, coordinates: true }),
    ),
    h(
      'div',
      { class: 'steps' },
      h(IconButton, { icon: 'first', label: t('replay.start'), onClick: steps.home }),
      h(IconButton, { icon: 'back', label: t('replay.previousMove'), onClick: steps.arrowleft }),
      h(IconButton, { icon: 'forward', label: t('replay.nextMove'), onClick: steps.arrowright }),
      h(IconButton, { icon: 'last', label: t('replay.end'), onClick: steps.end }),
      h(
        'button',
        { type: 'button', class: 'button quiet', 'aria-disabled': !best, onClick: steps.b },
        t('study.playBest'),
      ),
    ),
    h(
      'section',
      { class: 'card evaluation', 'aria-busy': !evaluation.done && !evaluation.failure },
      h('h2', null, over ? t('replay.finalPosition') : t('replay.toMove', { name })),
      h(Verdict, {
        names,
        proved: over ? position.scores[0] - position.scores[1] : forFirst(margin),
        chance: guessed ? Math.abs(position.turn - likeliest) : undefined,
        control: evaluation.control?.seat,
        pending: evaluation.done || evaluation.failure ? t('replay.notProved') : t('study.thinking'),
      }),
      even && h('p', null, t('study.allAboutEqual')),
      guessed && h('small', null, t('study.chancesMean', { name })),
      Object.keys(edges).length > 0 && h('small', null, t('replay.numbersMean', { name })),
      keep.length > 0 && h('small', null, t('study.keepMeans')),
      evaluation.failure && [
        h('p', { class: 'problem', role: 'alert' }, evaluation.failure),
        h(Button, { onClick: evaluation.askAgain }, t('replay.askAgain')),
      ],
    ),
    h(Moves, { board, node, go, onDelete }),
    !over && h(Explorer, { board, node, name, onPick, onPoint }),
    h(
      'div',
      { class: 'card study-tools' },
      toggle('chains', t('replay.showChains')),
      toggle('proved', t('study.showProved')),
      toggle('chances', t('replay.chance')),
      h(InWords, { position, chains, edges, chances: guesses, keep }),
    ),
  ];
}

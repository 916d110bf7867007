/** @import { ComponentChildren } from 'preact' */
/** @import { Cursor } from './cursor.js' */
/** @import { Point } from './geometry.js' */
/** @import { Listener } from './gestures.js' */
/** @import { Play, Position } from './position.js' */
import { h } from 'preact';
import { useEffect, useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import { preferences } from '../core/profile.js';
import { useStore } from '../core/store.js';
import { t } from '../core/text.js';
import { sizeText } from '../core/words.js';
import { IconButton } from '../ui/icons.js';
import { announce } from '../ui/notices.js';
import { Camera } from './camera.js';
import { ARROWS, cursorAt, describeEdge, nextFree, stepFrom } from './cursor.js';
import { boxShape, Drawing, edgeShape, isLarge, laidOver, viewBox } from './drawing.js';
import { CELL, edgeCentre, MARGIN } from './geometry.js';
import { Gestures } from './gestures.js';
import { keyName } from './keys.js';
import { FREE, NOBODY } from './position.js';

const ZOOM_STEP = 1.6;

/** @type {Record<string, number | undefined>} */
const ZOOM_KEYS = { '+': ZOOM_STEP, '=': ZOOM_STEP, '-': 1 / ZOOM_STEP, 0: 0 };

/** The share of the board that must be in the window for it to count as all there. */
const WHOLE = 0.95;

/** While zooming goes on, the last picture is stretched. It is redrawn after this long a pause. */
const REDRAW_MS = 120;

/**
 * @typedef {object} BoardProps
 * @property {Position} position
 * @property {string[]} marks the letters in each seat's boxes
 * @property {(edge: number, at?: Point) => void} [onPick] gets edges picked by pointer or keys, drawn
 *   ones too. A pointer also gives its place, in boxes from the first dot
 * @property {number} [seat] in whose colour free edges are previewed; without it, none are
 * @property {Play[]} [pending] moves on their way to the server
 * @property {boolean} [coordinates] show them, whatever the person's setting
 * @property {ComponentChildren} [underlay] SVG between the boxes and the edges
 * @property {ComponentChildren} [overlay] SVG above everything
 */

/**
 * The board of every page: for playing, watching, replaying and learning. It takes its parent's width, and its height
 * too inside a .stage.
 * @param {BoardProps} props
 */
export function Board(props) {
  return h(SizedBoard, { key: `${props.position.cols}x${props.position.rows}`, ...props });
}

/** @param {BoardProps} props */
function SizedBoard({ position, marks, onPick, seat = NOBODY, pending = [], coordinates, underlay, overlay }) {
  const settings = useStore(preferences);
  const camera = useMemo(() => new Camera(position), []);
  const view = useStore(camera);
  const frame = useFrame(camera);
  const cutOff = useCutOff(frame);
  const drawnCell = useSettled(view.cell, view.zoomed ? REDRAW_MS : 0) || view.cell;
  const [pointed, setPointed] = useState(-1);
  const [held, setHeld] = useState(-1); // touched once, and waiting for the touch that confirms it
  const [cursor, setCursor] = useState(/** @type {Cursor | null} */ (null));

  const playable = (/** @type {number} */ edge) =>
    seat !== NOBODY && position.edges[edge] === FREE && !pending.some((play) => play.edge === edge);
  const pick = useRef(/** @type {Listener['pick']} */ (() => {}));
  pick.current = (edge, at, byTouch) => {
    const hold = byTouch && settings.confirmTouch && edge !== held && playable(edge);
    setHeld(hold ? edge : -1);
    setCursor(null);
    if (!hold) onPick?.(edge, at);
  };
  const gestures = useMemo(
    () => new Gestures(position, camera, { point: setPointed, pick: (...args) => pick.current(...args) }),
    [],
  );
  useEffect(() => () => gestures.cancel(), []);

  const moveCursor = (/** @type {Cursor} */ to) => {
    const { x, y } = edgeCentre(position, to.edge);
    camera.reveal({ x: x / CELL, y: y / CELL });
    setCursor(to);
    announce(describeEdge(position, to.edge));
  };
  const onKeyDown = (/** @type {KeyboardEvent} */ event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const [key, arrow, zoom] = [keyName(event), ARROWS[event.key], ZOOM_KEYS[event.key]];
    const latest = cursorAt(position, position.plays.at(-1)?.edge ?? 0);
    if (zoom !== undefined) camera.zoom(zoom);
    else if (!onPick) return;
    else if (arrow) moveCursor(cursor ? stepFrom(position, cursor, arrow) : latest);
    else if (key === 'n') moveCursor(cursorAt(position, nextFree(position, cursor?.edge ?? -1)));
    else if (key === 'l') moveCursor(latest);
    else if (key !== 'enter' && key !== ' ') return;
    else if (!cursor) moveCursor(latest);
    else if (!event.repeat) onPick(cursor.edge);
    event.preventDefault();
  };

  const large = isLarge(position); // It has nothing to animate, so a ripple marks each move.
  const lettered = large ? camera.legible : [];
  const last = position.plays.at(-1);
  const numbered = coordinates || settings.coordinates;
  const drawing = useMemo(
    () => h(Drawing, { position, marks, underlay, coordinates: numbered, lettered, animated: !large }),
    [position, marks.join(), underlay, numbered, lettered.join()],
  );
  const ripple = last && h(Ripple, { key: last.edge, position, play: last });
  const previews = [...new Set([pointed, held, cursor?.edge ?? -1])].filter(playable);
  const hints = h(
    'svg',
    { class: 'hints', viewBox: viewBox(position), 'aria-hidden': true },
    pending.map((play) => h(PendingPlay, { key: play.edge, position, play })),
    previews.map((edge) =>
      h('rect', { class: `preview seat-${seat}`, 'data-preview': edge, ...edgeShape(position, edge) }),
    ),
    playable(held) && h('rect', { class: 'ring held', ...edgeShape(position, held, 28) }),
    onPick &&
      cursor &&
      h('rect', { class: 'ring cursor', 'data-cursor': cursor.edge, ...edgeShape(position, cursor.edge, 28) }),
    h('g', null, overlay),
  );

  const [across, down] = [position.cols + 2 * MARGIN, position.rows + 2 * MARGIN];
  const paper = {
    width: `${across * drawnCell}px`,
    height: `${down * drawnCell}px`,
    transform: `translate(${Math.round(view.left)}px, ${Math.round(view.top)}px) scale(${view.cell / drawnCell || 1})`,
  };
  const handled = onPick || view.zoomable;
  const zoomButtons = useMemo(() => h(ZoomButtons, { camera }), []);
  const size = sizeText(position);
  return h(
    'div',
    { class: large ? 'board large' : 'board' },
    h(
      'div',
      {
        ref: frame,
        class: `frame${handled ? ' handled' : ''}${view.zoomed ? ' zoomed' : ''}${cutOff ? ' cut-off' : ''}`,
        style: { '--shape': across / down },
        role: onPick ? 'application' : 'img',
        'aria-label': onPick ? t('board.labelWithKeys', { size }) : t('board.label', { size }),
        tabIndex: handled ? 0 : undefined,
        onKeyDown,
        ...gestures.handlers,
      },
      h('div', { class: 'paper', style: paper }, drawing, large && h('div', { class: 'layer' }, ripple), hints),
    ),
    playable(held) && h('p', { class: 'board-tip' }, t('board.tapAgain')),
    view.zoomable && zoomButtons,
  );
}

/** @param {{position: Position, play: Play}} props */
function PendingPlay({ position, play }) {
  return h(
    'g',
    { class: `pending seat-${play.seat}`, 'data-pending': play.edge },
    play.boxes.map((box) => h('rect', { class: 'pending-box', ...boxShape(position, box) })),
    h('rect', edgeShape(position, play.edge)),
  );
}

/** @param {{position: Position, play: Play}} props */
function Ripple({ position, play }) {
  const { x, y } = edgeCentre(position, play.edge);
  const radius = (1.5 + play.boxes.length) * CELL;
  const style = laidOver(position, { x: x - radius, y: y - radius, width: 2 * radius, height: 2 * radius });
  return h('i', { class: `ripple seat-${play.seat}`, style });
}

/** @param {{camera: Camera}} props */
function ZoomButtons({ camera }) {
  return h(
    'div',
    { class: 'zoom' },
    h(IconButton, { icon: 'minus', label: t('board.zoomOut'), onClick: () => camera.zoom(1 / ZOOM_STEP) }),
    h(IconButton, { icon: 'fit', label: t('board.zoomToFit'), onClick: () => camera.zoom(0) }),
    h(IconButton, { icon: 'plus', label: t('board.zoomIn'), onClick: () => camera.zoom(ZOOM_STEP) }),
  );
}

/**
 * Returns a ref for the frame, and resizes the camera whenever that element changes size.
 * @param {Camera} camera
 */
function useFrame(camera) {
  const frame = useRef(/** @type {HTMLDivElement | null} */ (null));
  useLayoutEffect(() => {
    const element = /** @type {HTMLDivElement} */ (frame.current);
    const measure = () => camera.resize(element.clientWidth, element.clientHeight);
    // Deferred, since the zoom buttons that a new size may bring change the size again.
    const observer = new ResizeObserver(() => requestAnimationFrame(measure));
    observer.observe(element);
    measure();
    return () => observer.disconnect();
  }, [camera]);
  return frame;
}

/**
 * Reports whether part of the frame is out of the window, so that a swipe over it may be meant to scroll.
 * @param {{current: Element | null}} frame
 */
function useCutOff(frame) {
  const [cutOff, setCutOff] = useState(false);
  useEffect(() => {
    const follow = (/** @type {IntersectionObserverEntry[]} */ entries) =>
      setCutOff(entries[entries.length - 1].intersectionRatio < WHOLE);
    const observer = new IntersectionObserver(follow, { threshold: WHOLE });
    observer.observe(/** @type {Element} */ (frame.current));
    return () => observer.disconnect();
  }, []);
  return cutOff;
}

/**
 * Returns what a value was when it last stayed the same for a while.
 * @param {number} value
 * @param {number} ms
 */
function useSettled(value, ms) {
  const [settled, setSettled] = useState(0);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(value), ms);
    return () => clearTimeout(timer);
  }, [value, ms]);
  return settled;
}

// Turns pointer events into pointing at edges, picking them, panning and zooming. A gesture that
// might have been meant to move the view never picks an edge.
/** @import { Point, Size } from './geometry.js' */
/** @import { Camera } from './camera.js' */
import { edgeBetween, MARGIN, nearestEdge } from './geometry.js';

/** How far a press may wander and still be a tap, in pixels. A mouse gets less where a drag could pan. */
const SLOP_PX = 12;
const MOUSE_PAN_SLOP_PX = 5;

/** A finger cannot pick an edge among boxes smaller than this, so its tap zooms in instead. */
const FINGER_PX = 24;

/** A second tap this soon and this near makes a double tap. After a tap that zoomed, it may be anywhere. */
const DOUBLE_TAP_MS = 500;
const DOUBLE_TAP_PX = 44;

/** How near a dot a stroke must begin and end, and how long it must be, in boxes. */
const DOT_REACH = 0.36;
const SHORTEST_STROKE = 0.65;

/**
 * @typedef {object} Listener
 * @property {(edge: number) => void} point gets -1 when no edge is pointed at
 * @property {(edge: number, at: Point, byTouch: boolean) => void} pick at is in boxes from the first dot
 */

/**
 * A single pointer's press, while it may still pick an edge.
 * @typedef {object} Press
 * @property {Point} pixel where it began
 * @property {number} reach the farthest that it has been from there, in pixels
 * @property {number} slop the reach beyond which it is no tap
 * @property {boolean} second it is the second half of a double tap
 */

/**
 * @param {Point} a
 * @param {Point} b
 */
const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

/** @param {Point} point */
function dotNear(point) {
  const dot = { x: Math.round(point.x), y: Math.round(point.y) };
  return distance(dot, point) <= DOT_REACH ? dot : null;
}

/** @param {PointerEvent | WheelEvent} event */
function pixelOf(event) {
  const frame = /** @type {Element} */ (event.currentTarget).getBoundingClientRect();
  return { x: event.clientX - frame.left, y: event.clientY - frame.top };
}

export class Gestures {
  #size;
  #camera;
  #listener;

  /** @type {Map<number, Point>} where each pressed pointer was last */
  #pointers = new Map();

  /** @type {Press | null} */
  #press = null;

  /** @type {{pixel: Point, timer: number, pick?: () => void} | null} a tap that may yet become a double tap */
  #firstTap = null;

  /**
   * @param {Size} size
   * @param {Camera} camera
   * @param {Listener} listener
   */
  constructor(size, camera, listener) {
    this.#size = size;
    this.#camera = camera;
    this.#listener = listener;
  }

  /** The props for the board's frame. */
  handlers = {
    onPointerDown: (/** @type {PointerEvent} */ event) => this.#down(event),
    onPointerMove: (/** @type {PointerEvent} */ event) => this.#move(event),
    onPointerUp: (/** @type {PointerEvent} */ event) => this.#up(event),
    onPointerCancel: (/** @type {PointerEvent} */ event) => this.#release(event),
    onPointerLeave: () => this.#firstTap || this.#listener.point(-1),
    onWheel: (/** @type {WheelEvent} */ event) => this.#wheel(event),
  };

  /** Forgets a tap that has not picked its edge yet. */
  cancel() {
    clearTimeout(this.#firstTap?.timer);
    this.#firstTap = null;
  }

  /** @param {PointerEvent} event */
  #down(event) {
    if (event.button !== 0) return;
    /** @type {Element} */ (event.currentTarget).setPointerCapture(event.pointerId);
    const [pixel, first] = [pixelOf(event), this.#firstTap];
    const second = first !== null && (!first.pick || distance(first.pixel, pixel) <= DOUBLE_TAP_PX);
    this.cancel();
    if (!second) first?.pick?.();
    this.#pointers.set(event.pointerId, pixel);
    const slop = event.pointerType === 'mouse' && this.#camera.value.zoomable ? MOUSE_PAN_SLOP_PX : SLOP_PX;
    this.#press = this.#pointers.size === 1 ? { pixel, reach: 0, slop, second } : null;
    this.#listener.point(this.#meant(pixel));
  }

  /** @param {PointerEvent} event */
  #move(event) {
    const pixel = pixelOf(event);
    const last = this.#pointers.get(event.pointerId);
    if (!last) return this.#listener.point(this.#edgeAt(pixel));
    this.#pointers.set(event.pointerId, pixel);

    const press = this.#press;
    const other = [...this.#pointers].find(([id]) => id !== event.pointerId)?.[1];
    if (other) {
      this.#camera.zoom(distance(pixel, other) / Math.max(distance(last, other), 1), other);
      this.#camera.pan((pixel.x - last.x) / 2, (pixel.y - last.y) / 2);
    } else if (!press) {
      this.#camera.pan(pixel.x - last.x, pixel.y - last.y);
    } else {
      press.reach = Math.max(press.reach, distance(pixel, press.pixel));
      if (this.#camera.value.zoomable && press.reach > press.slop) {
        this.#press = null;
        this.#camera.pan(pixel.x - press.pixel.x, pixel.y - press.pixel.y);
      }
    }
    this.#listener.point(this.#meant(pixel));
  }

  /** @param {PointerEvent} event */
  #up(event) {
    const [pixel, press] = [pixelOf(event), this.#press];
    const edge = this.#meant(pixel);
    const byTouch = event.pointerType === 'touch';
    this.#release(event);
    if (!press || edge < 0) return;

    const { cell, zoomable } = this.#camera.value;
    const at = this.#camera.toBoard({ x: (press.pixel.x + pixel.x) / 2, y: (press.pixel.y + pixel.y) / 2 });
    const pick = () => this.#listener.pick(edge, at, byTouch);
    if (!byTouch || !zoomable) {
      pick();
    } else if (press.second || cell < FINGER_PX) {
      this.#camera.zoom(Math.max((2 * FINGER_PX) / cell, 1.5), pixel);
      this.#awaitSecondTap(pixel);
    } else {
      this.#listener.point(edge);
      this.#awaitSecondTap(press.pixel, pick);
    }
  }

  /**
   * @param {Point} pixel
   * @param {() => void} [pick] is called once the tap is known to be a single one; a tap that zoomed has none
   */
  #awaitSecondTap(pixel, pick) {
    const timer = setTimeout(() => {
      this.#firstTap = null;
      this.#listener.point(-1);
      pick?.();
    }, DOUBLE_TAP_MS);
    this.#firstTap = { pixel, timer, pick };
  }

  /** @param {PointerEvent} event */
  #release(event) {
    this.#pointers.delete(event.pointerId);
    this.#press = null;
    this.#listener.point(-1);
  }

  /** @param {WheelEvent} event */
  #wheel(event) {
    const { zoomable, zoomed } = this.#camera.value;
    if (!zoomable || (!zoomed && event.deltaY > 0 && !event.ctrlKey)) return; // the page scrolls instead
    event.preventDefault();
    this.#press = null; // the board has moved under it
    const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30);
    this.#camera.zoom(Math.exp(-pixels * (event.ctrlKey ? 0.01 : 0.003)), pixelOf(event));
  }

  /**
   * Returns the edge that letting go at a pixel would pick, or -1. A tap picks the nearest edge. On a
   * board that cannot be zoomed, so does a stroke from one dot to the next that goes no further.
   * @param {Point} pixel
   */
  #meant(pixel) {
    if (!this.#press) return -1;
    const { cell, zoomable } = this.#camera.value;
    const length = distance(this.#press.pixel, pixel);
    const reach = Math.max(this.#press.reach, length);
    if (reach <= this.#press.slop) return this.#edgeAt(this.#press.pixel);
    if (zoomable || length < SHORTEST_STROKE * cell || reach > (1 + 2 * DOT_REACH) * cell) return -1;
    const [from, to] = [this.#press.pixel, pixel].map((end) => dotNear(this.#camera.toBoard(end)));
    return from && to ? edgeBetween(this.#size, from, to) : -1;
  }

  /** @param {Point} pixel */
  #edgeAt(pixel) {
    const { x, y } = this.#camera.toBoard(pixel);
    const onPaper = x >= -MARGIN && y >= -MARGIN && x <= this.#size.cols + MARGIN && y <= this.#size.rows + MARGIN;
    return onPaper ? nearestEdge(this.#size, { x, y }) : -1;
  }
}

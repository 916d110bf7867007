// Turns pointer events into pointing at edges, picking them, panning and zooming.
/** @import { Size } from '../core/types.js' */
/** @import { Camera } from './camera.js' */
/** @import { Point } from './geometry.js' */
import { edgeBetween, MARGIN, nearestEdge } from './geometry.js';

/** How far a press may wander and still be a tap, in pixels. */
const SLOP_PX = 10;

/** A finger cannot pick an edge among boxes smaller than this, so its tap zooms in instead. */
const FINGER_PX = 24;

/** How near a dot a stroke must begin and end, in boxes. */
const DOT_REACH = 0.36;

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
  #pressed = new Map();

  /** @type {{pixel: Point, dot: Point | null} | null} where a press began, while it may still pick an edge */
  #start = null;

  /**
   * @param {Size} size
   * @param {Camera} camera
   * @param {{point: (edge: number) => void, pick: (edge: number, byTouch: boolean) => void}} listener
   *   point gets -1 when no edge is pointed at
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
    onPointerLeave: () => this.#listener.point(-1),
    onWheel: (/** @type {WheelEvent} */ event) => this.#wheel(event),
  };

  /** @param {PointerEvent} event */
  #down(event) {
    if (event.button !== 0) return;
    /** @type {Element} */ (event.currentTarget).setPointerCapture(event.pointerId);
    const pixel = pixelOf(event);
    this.#pressed.set(event.pointerId, pixel);
    this.#start = this.#pressed.size === 1 ? { pixel, dot: dotNear(this.#camera.toBoard(pixel)) } : null;
    this.#listener.point(this.#meant(pixel));
  }

  /** @param {PointerEvent} event */
  #move(event) {
    const pixel = pixelOf(event);
    const last = this.#pressed.get(event.pointerId);
    if (!last) return this.#listener.point(this.#edgeAt(pixel));
    this.#pressed.set(event.pointerId, pixel);

    const { cell, zoomed } = this.#camera.value;
    const start = this.#start;
    const other = [...this.#pressed].find(([id]) => id !== event.pointerId)?.[1];
    if (other) {
      this.#camera.zoom(distance(pixel, other) / Math.max(distance(last, other), 1), other);
      this.#camera.pan((pixel.x - last.x) / 2, (pixel.y - last.y) / 2);
    } else if (!start) {
      this.#camera.pan(pixel.x - last.x, pixel.y - last.y);
    } else if (zoomed && distance(pixel, start.pixel) > (start.dot ? (1 + 2 * DOT_REACH) * cell : SLOP_PX)) {
      this.#start = null; // too far for a tap or a stroke
      this.#camera.pan(pixel.x - start.pixel.x, pixel.y - start.pixel.y);
    }
    this.#listener.point(this.#meant(pixel));
  }

  /** @param {PointerEvent} event */
  #up(event) {
    const pixel = pixelOf(event);
    const edge = this.#meant(pixel);
    const byTouch = event.pointerType === 'touch';
    const { cell } = this.#camera.value;
    this.#release(event);
    if (edge < 0) return;
    if (byTouch && cell < FINGER_PX) this.#camera.zoom((2 * FINGER_PX) / cell, pixel);
    else this.#listener.pick(edge, byTouch);
  }

  /** @param {PointerEvent} event */
  #release(event) {
    this.#pressed.delete(event.pointerId);
    this.#start = null;
    this.#listener.point(-1);
  }

  /** @param {WheelEvent} event */
  #wheel(event) {
    const { zoomable, zoomed } = this.#camera.value;
    if (!zoomable || (!zoomed && event.deltaY > 0 && !event.ctrlKey)) return; // the page scrolls instead
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30);
    this.#camera.zoom(Math.exp(-pixels * (event.ctrlKey ? 0.01 : 0.003)), pixelOf(event));
  }

  /**
   * Returns the edge that letting go at a pixel would pick, or -1.
   * @param {Point} pixel
   */
  #meant(pixel) {
    if (!this.#start) return -1;
    const { pixel: from, dot } = this.#start;
    const endDot = dotNear(this.#camera.toBoard(pixel));
    const edge = this.#edgeAt(from);
    if (distance(from, pixel) <= SLOP_PX) return edge;
    if (dot && endDot) return edgeBetween(this.#size, dot, endDot);
    return !dot && edge === this.#edgeAt(pixel) ? edge : -1;
  }

  /** @param {Point} pixel */
  #edgeAt(pixel) {
    const { x, y } = this.#camera.toBoard(pixel);
    const onPaper = x >= -MARGIN && y >= -MARGIN && x <= this.#size.cols + MARGIN && y <= this.#size.rows + MARGIN;
    return onPaper ? nearestEdge(this.#size, { x, y }) : -1;
  }
}

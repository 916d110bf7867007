// Which part of the board is in view, and how large.
/** @import { Point, Size } from './geometry.js' */
import { Store } from '../core/store.js';
import { clamp, MARGIN } from './geometry.js';

/** A board can be zoomed when fitting it leaves a box fewer pixels than this. */
const SMALL_BOX_PX = 38;

/** Zooming stops when a box is this many pixels wide. */
const CLOSEST_PX = 72;

/** The letters in boxes of fewer pixels cannot be read. */
const LEGIBLE_PX = 16;

/** Letters are drawn for blocks of this many boxes to a side, so that panning seldom changes the drawing. */
const BLOCK = 5;

/**
 * @typedef {object} View
 * @property {number} cell pixels to a box
 * @property {number} left where the paper's corner is in the frame, in pixels
 * @property {number} top
 * @property {boolean} zoomable
 * @property {boolean} zoomed
 */

/**
 * Takes points in pixels from the frame's top left, and returns them in boxes from the first dot.
 * @extends {Store<View>}
 */
export class Camera extends Store {
  #paper;
  #width = 0;
  #height = 0;

  /** @param {Size} size */
  constructor({ cols, rows }) {
    super({ cell: 0, left: 0, top: 0, zoomable: false, zoomed: false });
    this.#paper = { width: cols + 2 * MARGIN, height: rows + 2 * MARGIN };
  }

  /**
   * @param {number} width
   * @param {number} height
   */
  resize(width, height) {
    [this.#width, this.#height] = [width, height];
    this.#place(this.value.zoomed ? this.value.cell : 0, this.value.left, this.value.top);
  }

  /** @param {Point} pixel */
  toBoard({ x, y }) {
    const { cell, left, top } = this.value;
    return { x: (x - left) / cell - MARGIN, y: (y - top) / cell - MARGIN };
  }

  /**
   * @param {number} dx
   * @param {number} dy
   */
  pan(dx, dy) {
    this.#place(this.value.cell, this.value.left + dx, this.value.top + dy);
  }

  /**
   * @param {number} factor 0 fits the whole board
   * @param {Point} [about] the pixel that stays put
   */
  zoom(factor, about = { x: this.#width / 2, y: this.#height / 2 }) {
    const { cell, left, top } = this.value;
    const scale = this.#allowed(cell * factor) / cell;
    this.#place(cell * scale, about.x - (about.x - left) * scale, about.y - (about.y - top) * scale);
  }

  /**
   * Pans no further than it takes to show a point of the board, and a box around it.
   * @param {Point} point
   */
  reveal(point) {
    const { cell, left, top } = this.value;
    const [x, y] = [left + (point.x + MARGIN) * cell, top + (point.y + MARGIN) * cell];
    this.pan(clamp(x, cell, this.#width - cell) - x, clamp(y, cell, this.#height - cell) - y);
  }

  /** Returns the left, top, right and bottom of the boxes in view and some beyond, or nothing if letters in them would be too small to read. */
  get legible() {
    const [from, to] = [this.toBoard({ x: 0, y: 0 }), this.toBoard({ x: this.#width, y: this.#height })];
    const block = (/** @type {number} */ at, /** @type {number} */ up) => (Math.floor(at / BLOCK) + up) * BLOCK;
    return this.value.cell < LEGIBLE_PX ? [] : [block(from.x, 0), block(from.y, 0), block(to.x, 1), block(to.y, 1)];
  }

  get #fitting() {
    return Math.min(this.#width / this.#paper.width, this.#height / this.#paper.height);
  }

  /** @param {number} cell */
  #allowed(cell) {
    return this.#fitting < SMALL_BOX_PX ? clamp(cell, this.#fitting, CLOSEST_PX) : this.#fitting;
  }

  /**
   * @param {number} wantedCell
   * @param {number} left
   * @param {number} top
   */
  #place(wantedCell, left, top) {
    const cell = this.#allowed(wantedCell);
    const within = (/** @type {number} */ at, /** @type {number} */ spare) =>
      spare >= 0 ? spare / 2 : clamp(at, spare, 0);
    this.set({
      cell,
      left: within(left, this.#width - this.#paper.width * cell),
      top: within(top, this.#height - this.#paper.height * cell),
      zoomable: this.#fitting > 0 && this.#fitting < SMALL_BOX_PX,
      zoomed: cell > this.#fitting * 1.001,
    });
  }
}

// Two-player Dots and Boxes over plain arrays, which the peers can synchronise. Edges have Doublecross's ids.

/**
 * An edge or a box holds 0, or 1 more than the seat that took it.
 * @typedef {{[index: number]: number}} Cells
 * @typedef {{edges: Cells, boxes: Cells, scores: Cells}} Position
 * @typedef {{edge: number, seat: number}} Move
 */

/** The peers play on this board only. */
export const STANDARD_SIDE = 5;

export class Rules {
  /** @param {number} side of the square board, in boxes */
  constructor(side) {
    this.boxCount = side * side;
    this.edgeCount = 2 * side * (side + 1);
    this.sidesOf = Array.from({ length: this.boxCount }, (_, box) => {
      const left = this.edgeCount / 2 + box + Math.floor(box / side);
      return [box, box + side, left, left + 1];
    });
    /** @type {number[][]} */
    this.boxesBeside = Array.from({ length: this.edgeCount }, () => []);
    for (const [box, sides] of this.sidesOf.entries()) {
      for (const edge of sides) this.boxesBeside[edge].push(box);
    }
  }

  /** @returns {{edges: number[], boxes: number[], scores: number[]}} */
  emptyPosition() {
    return { edges: Array(this.edgeCount).fill(0), boxes: Array(this.boxCount).fill(0), scores: [0, 0] };
  }

  /**
   * @param {Position} position
   * @param {number} edge
   */
  isFree(position, edge) {
    return Number.isInteger(edge) && edge >= 0 && edge < this.edgeCount && position.edges[edge] === 0;
  }

  /**
   * Draws a free edge, and returns the seat that moves next.
   * @param {Position} position
   * @param {number} seat
   * @param {number} edge
   */
  draw(position, seat, edge) {
    position.edges[edge] = seat + 1;
    let next = 1 - seat;
    for (const box of this.boxesBeside[edge]) {
      if (this.sidesOf[box].every((side) => position.edges[side] !== 0)) {
        position.boxes[box] = seat + 1;
        position.scores[seat]++;
        next = seat;
      }
    }
    return next;
  }

  /**
   * Returns a whole random game, the same one for the same seed.
   * @param {number} seed
   * @returns {Move[]}
   */
  randomGame(seed) {
    const edges = Array.from({ length: this.edgeCount }, (_, edge) => edge);
    let random = seed + 1;
    for (let last = edges.length - 1; last > 0; last--) {
      random = (random * 48271) % 2147483647; // Park and Miller's generator
      const pick = random % (last + 1);
      [edges[last], edges[pick]] = [edges[pick], edges[last]];
    }
    const position = this.emptyPosition();
    let turn = 0;
    return edges.map((edge) => {
      const seat = turn;
      turn = this.draw(position, seat, edge);
      return { edge, seat };
    });
  }
}

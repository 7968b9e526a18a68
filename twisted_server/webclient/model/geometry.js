/** @param {number} length */
export const range = (length) => Array.from({ length }, (_, index) => index);

/** Which cells see each other. Boxes and jigsaw pieces are both just regions. */
export class Geometry {
  /** @param {Pick<Wire.Sudoku, "size" | "regions">} sudoku */
  constructor({ size, regions }) {
    this.size = size;
    this.regions = regions;
    this.cells = range(size * size);
    this.digits = range(size).map((index) => index + 1);
    /** Every row, column and region, as its cells. */
    this.houses = range(size).flatMap((index) => [
      this.cells.filter((cell) => this.row(cell) === index),
      this.cells.filter((cell) => this.column(cell) === index),
      this.cells.filter((cell) => regions[cell] === index),
    ]);
    this.peers = this.cells.map((cell) =>
      [...new Set(this.housesOf(cell).flat())].filter((peer) => peer !== cell),
    );
  }

  /** @param {number} cell */
  row(cell) {
    return Math.floor(cell / this.size);
  }

  /** @param {number} cell */
  column(cell) {
    return cell % this.size;
  }

  /** @param {number} cell */
  housesOf(cell) {
    return this.houses.filter((house) => house.includes(cell));
  }

  /**
   * The cell so many rows down and columns right, wrapping at the edges.
   *  @param {number} cell  @param {number} down  @param {number} right
   */
  step(cell, down, right) {
    const { size } = this;
    return ((this.row(cell) + down + size) % size) * size + ((cell + right + size) % size);
  }
}

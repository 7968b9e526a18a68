import { findLast } from "./find-last.js";

/** @import { Edit } from "./puzzle.js" */
/** @typedef {{sudoku: number, forward: Edit, back: Edit}} Step */

/** Undo and redo. A step is skipped if its cell has changed since, or can no longer be changed. */
export class History {
  /** @type {Step[]} */
  #done = [];
  /** @type {Step[]} */
  #undone = [];
  #stillHolds;

  /**
   * @param {(sudoku: number, edit: Edit) => boolean} stillHolds Whether an edit can be reversed.
   */
  constructor(stillHolds) {
    this.#stillHolds = stillHolds;
  }

  get nextUndo() {
    return findLast(this.#done, ({ sudoku, forward }) => this.#stillHolds(sudoku, forward));
  }

  get nextRedo() {
    return findLast(this.#undone, ({ sudoku, back }) => this.#stillHolds(sudoku, back));
  }

  /** Forget the latest steps as far as they cannot be undone, and give the last of those. */
  dropFinalSteps() {
    const next = this.nextUndo;
    return this.#done.splice(next ? this.#done.indexOf(next) + 1 : 0).pop();
  }

  /** @param {Step} step */
  record(step) {
    this.#done.push(step);
    this.#undone = [];
  }

  /** @param {Step} step */
  undid(step) {
    this.#done.length = this.#done.indexOf(step);
    this.#undone.push(step);
  }

  /** @param {Step} step */
  redid(step) {
    this.#undone.length = this.#undone.indexOf(step);
    this.#done.push(step);
  }
}

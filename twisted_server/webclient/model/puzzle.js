import { Signal } from "./signal.js";

/** @import { Geometry } from "./geometry.js" */
/** @typedef {Pick<Wire.Client.ChangeCell, "type" | "cell" | "value" | "expect">} Write */
/** @typedef {Required<Pick<Wire.Client.Note, "type" | "cell" | "add" | "remove">>} Mark */
/** @typedef {Write | Mark} Edit */

/** A rival's cell that is filled, with a digit that is not ours to see. */
export const CONCEALED = -1;

/**
 * One sudoku: what the server has confirmed, with the edits still under way laid over it.
 * The views and the network listen to its signals, so it depends on neither.
 */
export class Puzzle {
  /** @type {Signal<{cells: number[], conflicts: Set<number>}>} */
  changed = new Signal();
  /** @type {Signal<Edit>} */
  requested = new Signal();
  /** @type {Signal<{cell: number, value: number, reason: string}>} */
  refused = new Signal();
  /** @type {Set<number>} */
  conflicts = new Set();
  /** @type {Edit[]} */
  #pending = [];
  #notes;

  /** @param {Geometry} geometry @param {number[]} givens */
  constructor(geometry, givens) {
    this.geometry = geometry;
    this.givens = givens;
    this.values = [...givens];
    /** The id of the player behind each digit of a shared grid, or 0. */
    this.authors = givens.map(() => 0);
    /** The values as the server has them. */
    this.confirmed = [...givens];
    this.#notes = givens.map(() => /** @type {number[]} */ ([]));
  }

  get cellsLeft() {
    return this.values.filter((value) => !value).length;
  }

  get isSolved() {
    return !this.cellsLeft && !this.conflicts.size;
  }

  get hasPendingDigit() {
    return this.#pending.some((edit) => edit.type === "change_cell");
  }

  /** @param {number} digit */
  remaining(digit) {
    return Math.max(0, this.geometry.size - this.values.filter((value) => value === digit).length);
  }

  /** @param {number} cell */
  isConfirmed(cell) {
    return this.values[cell] === this.confirmed[cell];
  }

  /** @param {number} cell @param {number} digit */
  peersHolding(cell, digit) {
    return this.geometry.peers[cell].filter((peer) => this.values[peer] === digit);
  }

  /** Every note of a cell, hidden ones included. @param {number} cell */
  notes(cell) {
    return this.#pending.reduce(
      (digits, edit) =>
        edit.type === "note" && edit.cell === cell ? marked(digits, edit) : digits,
      this.#notes[cell],
    );
  }

  /**
   * A digit hides the notes that it rules out. They are not deleted, so they return when it goes.
   * @param {number} cell
   */
  visibleNotes(cell) {
    if (this.values[cell]) return [];
    return this.notes(cell).filter((digit) => !this.peersHolding(cell, digit).length);
  }

  /** Show an edit at once, and ask for it to be made. @param {Edit} edit */
  request(edit) {
    this.assume(edit);
    this.requested.emit(edit);
  }

  /** Show an edit that has been asked for already. @param {Edit} edit */
  assume(edit) {
    this.#pending.push(edit);
    this.#update([edit.cell]);
  }

  /** The server has made the edit. @param {Edit} edit */
  confirm(edit) {
    if (edit.type === "note") this.#notes[edit.cell] = marked(this.#notes[edit.cell], edit);
    else this.confirmed[edit.cell] = edit.value;
    this.withdraw(edit);
  }

  /**
   * Stop showing an edit, so that the cell shows what the server has confirmed.
   *  @param {Edit} edit
   */
  withdraw(edit) {
    this.#pending = this.#pending.filter((other) => other !== edit);
    this.#update([edit.cell]);
  }

  /**
   * Withdraw an edit, and emit `refused` unless the cell holds its digit anyway.
   *  @param {Edit} edit  @param {string} reason
   */
  refuse(edit, reason) {
    this.withdraw(edit);
    const value = edit.type === "note" ? 0 : edit.value;
    if (!this.shows(edit)) this.refused.emit({ cell: edit.cell, value, reason });
  }

  /** Whether the edit's digit is in its cell. @param {Edit} edit */
  shows(edit) {
    return edit.type !== "note" && this.values[edit.cell] === edit.value;
  }

  /** @param {number} cell @param {number} value */
  setValue(cell, value, author = 0) {
    this.confirmed[cell] = value;
    this.authors[cell] = value ? author : 0;
    this.#update([cell]);
  }

  /** @param {number} cell @param {number[]} digits */
  setNotes(cell, digits) {
    this.#notes[cell] = digits;
    this.#update([cell]);
  }

  /** @param {number[]} values @param {Wire.CellNotes[]} [notes] @param {number[]} [authors] */
  reset(values, notes = [], authors = values.map(() => 0)) {
    this.confirmed = [...values];
    this.authors = [...authors];
    this.#notes = values.map(() => []);
    for (const { cell, digits } of notes) this.#notes[cell] = digits;
    this.#update(this.geometry.cells);
  }

  /** @param {number[]} cells */
  #update(cells) {
    const values = (this.values = [...this.confirmed]);
    for (const edit of this.#pending) if (edit.type !== "note") values[edit.cell] = edit.value;
    this.conflicts = this.geometry.conflictsIn(values);
    this.changed.emit({ cells, conflicts: this.conflicts });
  }
}

/** @param {number[]} digits @param {Mark} mark */
function marked(digits, { add, remove }) {
  const kept = [...new Set([...digits, ...add])].filter((digit) => !remove.includes(digit));
  return kept.sort((a, b) => a - b);
}

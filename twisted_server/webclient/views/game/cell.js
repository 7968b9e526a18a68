import { markedCells } from "../../rules/index.js";
import { texts } from "../../texts.js";
import { h, setAttributes, setText, setVariables } from "../dom.js";
import { symbol } from "../format.js";
import { colourOf, initialOf } from "../parts/player.js";
import { cellLayout } from "./cell-layout.js";

/** @import { Geometry } from "../../model/geometry.js" */
/**
 * @typedef {object} CellState
 * @property {number} value
 * @property {number[]} notes
 * @property {boolean} selected
 * @property {boolean} peer
 * @property {number} [highlighted] The digit in the selected cell.
 * @property {boolean} [given]
 * @property {boolean} [pending]
 * @property {boolean} [conflict]
 * @property {boolean} [repeated] The conflict is with an equal digit.
 * @property {string[]} [broken] The names of the rules that its digit breaks.
 * @property {boolean} [rulesHidden]
 * @property {Wire.Player} [author]
 * @property {Wire.Player} [visitor] Another player whose cursor is here.
 */

const FLASH_MS = 1000;
const TAKE_BACK_MS = 1800;
const words = texts.cell;

/** @param {Geometry} geometry @param {number} cell @param {boolean} namePiece */
export function cellView(geometry, cell, namePiece) {
  const layout = cellLayout(geometry, cell);
  const digit = h("span", { class: "digit" });
  const notes = setVariables(h("span", { class: "notes" }), layout.notes);
  const cursor = h("span", { class: "visitor", "data-at": layout.visitorAt });
  const effects = h("span", { class: "effects" });
  const face = h(
    "span",
    { class: "face", "data-at": layout.authorAt, "aria-hidden": true },
    effects,
    digit,
    notes,
    cursor,
  );
  const element = h("div", { role: "gridcell" }, face);
  const place = [
    words.place(geometry.row(cell) + 1, geometry.column(cell) + 1),
    namePiece && words.piece(geometry.regions[cell] + 1),
  ];
  // Rules that share a cell may say the same of it, as the branches of a thermometer do.
  const rules = new Set(
    geometry.rules
      .filter((rule) => markedCells(rule).includes(cell))
      .map((rule) => texts.rules[rule.type].inCell?.(rule, cell, geometry.size)),
  );
  let notesShown = "";

  /** @param {CellState} state */
  function showNotes({ notes: digits, highlighted }) {
    const wanted = digits.length ? `${digits}/${highlighted}` : "";
    if (wanted === notesShown) return;
    notesShown = wanted;
    const slots = digits.length ? geometry.digits : [];
    const slot = (/** @type {number} */ each) =>
      digits.includes(each)
        ? h(each === highlighted ? "mark" : "span", {}, symbol(each))
        : h("span");
    notes.replaceChildren(...slots.map(slot));
  }

  /** @param {HTMLElement} effect @param {number} durationMs */
  function play(effect, durationMs) {
    effects.replaceChildren(effect);
    setTimeout(() => effect.remove(), durationMs);
  }

  return {
    element,
    /** @param {CellState} state */
    show(state) {
      const { value, selected, peer, given, pending, conflict, author, visitor } = state;
      const states = {
        cell: true,
        peer,
        given,
        pending,
        conflict,
        equal: value && value === state.highlighted,
      };
      setAttributes(element, {
        class: Object.entries(states)
          .flatMap(([name, holds]) => (holds ? [name] : []))
          .join(" "),
        tabindex: selected ? 0 : -1,
        "aria-selected": selected,
        "aria-label": words.label([
          ...place,
          ...description(state),
          ...(state.rulesHidden ? [] : rules),
        ]),
      });
      const isNewDigit = value && digit.textContent !== symbol(value);
      if (isNewDigit) effects.querySelector(".taken-back")?.remove();
      setText(digit, symbol(value));
      setAttributes(face, {
        "data-colour": colourOf(author),
        "data-initial": author && initialOf(author),
      });
      setAttributes(cursor, {
        "data-colour": colourOf(visitor),
        "data-initial": visitor && initialOf(visitor),
      });
      showNotes(state);
    },
    /** @param {string} style */
    flash(style, delay = 0) {
      play(setVariables(h("span", { class: style }), { delay }), FLASH_MS);
    },
    /** @param {number} value @param {boolean} isWrong */
    takeBack(value, isWrong) {
      const style = `taken-back ${isWrong ? "wrong" : "refused"}`;
      play(h("span", { class: style }, h("span", { class: "digit" }, symbol(value))), TAKE_BACK_MS);
    },
  };
}

/** All that the cell shows, in words for a screen reader. @param {CellState} state */
function description({ value, notes, given, pending, repeated, broken = [], author, visitor }) {
  return [
    symbol(value) || words.empty,
    given && words.given,
    repeated && words.conflict,
    ...broken.map(words.breaks),
    pending && words.pending,
    notes.length > 0 && words.notes(notes.map(symbol)),
    author && words.author(author.name),
    visitor && words.visitor(visitor.name),
  ];
}

import { texts } from "../../texts.js";
import { button, h, setText } from "../dom.js";
import { symbol } from "../format.js";
import { announce } from "../parts/notices.js";

/** @import { GameContext } from "./context.js" */
/** @typedef {Map<number, {role: string, digits?: string}>} Marks What a hint shows, by cell. */
/** @typedef {{mark: (marks: Marks) => void, focus: () => void}} Board */

/** A cage or a line can rule out more at once, which are then set smaller to fit the cell. */
const DIGITS_ON_A_LINE = 3;
const words = texts.solo;

/**
 * Explains the way to the next digit, a step at a time, in words and on the board.
 *  @param {GameContext} context  @param {Board[]} boards
 * @param {(isShown: boolean) => void} toggled
 */
export function hintCard({ session, game, input, lifetime }, boards, toggled) {
  const text = h("p", { tabindex: 0, "data-scrolls": true });
  const onward = button("button primary", goOn);
  const actions = h("div", { class: "actions" }, button("button", dismiss, texts.close), onward);
  const element = h("div", { class: "hint-card", hidden: true }, text, actions);
  /** @type {{hint: Wire.Hint, step: number, grid: string} | null} */
  let shown = null;

  /** @param {Wire.Hint} hint @param {number} index */
  function show(hint, index) {
    const step = hint.steps[index];
    shown = { hint, step: index, grid: groundsOf(hint) };
    boards[hint.sudoku].mark(marksOf(hint.wrong, step));
    const cell = step ? step.placements[0]?.[0] : hint.wrong[0];
    input.select(cell ?? input.cell, hint.sudoku);
    setText(
      text,
      step?.text ?? (hint.wrong.length ? words.wrong(hint.wrong.length) : words.noHint),
    );
    setText(onward, index < hint.steps.length - 1 ? words.nextStep : words.write);
    onward.hidden = !step;
    element.hidden = false;
    text.scrollTop = 0;
    toggled(true);
    announce(String(text.textContent));
  }

  /**
   * The digits whose change ends the hint. Teammates write all over a shared grid meanwhile.
   * @param {Wire.Hint} hint
   */
  function groundsOf({ sudoku, wrong, steps }) {
    const { values } = game.puzzles[sudoku];
    const sought = [...wrong, ...steps.flatMap((step) => step.placements.map(([cell]) => cell))];
    return String(game.isShared ? sought.map((cell) => values[cell]) : values);
  }

  function goOn() {
    if (!shown) return;
    const { hint, step } = shown;
    if (step < hint.steps.length - 1) return show(hint, step + 1);
    for (const [cell, digit] of hint.steps[step].placements) {
      input.select(cell, hint.sudoku);
      input.enter(digit, false);
    }
    dismiss();
  }

  function dismiss() {
    clear();
    boards[input.sudoku].focus();
  }

  function clear() {
    if (shown) boards[shown.hint.sudoku].mark(new Map());
    shown = null;
    element.hidden = true;
    toggled(false);
  }

  session.received.listen((message) => {
    if (message.type !== "hint") return;
    clear();
    show(message, 0);
  }, lifetime);
  return {
    element,
    update() {
      if (!shown) return;
      const isInView = input.isPlaying && input.sudoku === shown.hint.sudoku;
      if (!isInView || shown.grid !== groundsOf(shown.hint)) clear();
    },
  };
}

/** @param {number[]} wrong @param {Wire.HintStep | undefined} step */
function marksOf(wrong, step) {
  /** @type {Marks} */
  const marks = new Map(wrong.map((cell) => [cell, { role: "wrong" }]));
  for (const cell of step?.cells ?? []) marks.set(cell, { role: "pattern" });
  for (const [cell, digit] of step?.eliminations ?? []) {
    const digits = (marks.get(cell)?.digits ?? "") + symbol(digit);
    marks.set(cell, {
      role: digits.length > DIGITS_ON_A_LINE ? "ruled-out-many" : "ruled-out",
      digits,
    });
  }
  for (const [cell, digit] of step?.placements ?? [])
    marks.set(cell, { role: "answer", digits: symbol(digit) });
  return marks;
}

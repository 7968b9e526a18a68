import { texts } from "../../texts.js";
import { button, h, rapidButton, setAttributes, setText } from "../dom.js";
import { icon } from "../parts/icons.js";
import { withMoreBelow } from "../parts/more-cues.js";
import { announce } from "../parts/notices.js";
import { marksOf } from "./hint-marks.js";

/** @import { GameContext } from "./context.js" */
/** @import { Marks } from "./hint-marks.js" */
/** @typedef {{mark: (marks: Marks) => void, focus: () => void}} Board */

const words = texts.solo;

/**
 * Explains the way to the next digit, a step at a time, in words and on the board.
 *  @param {GameContext} context  @param {Board[]} boards
 * @param {(isShown: boolean) => void} toggled
 */
export function hintCard({ session, game, input, hintRequest, zoom, lifetime }, boards, toggled) {
  const text = h("p", { tabindex: 0, "data-scrolls": true });
  // It holds every step's text unseen, so that the card keeps one height and nothing jumps.
  const sizer = h("div", { class: "sizer", "aria-hidden": true });
  const close = button("button", dismiss, icon("cross"));
  const back = rapidButton("button", () => shown && goTo(shown.step - 1), icon("back"));
  const count = h("span", { class: "count" });
  const skip = button("button", () => goTo(Infinity), words.skip);
  const onward = button("button primary", goOn);
  setAttributes(close, { "aria-label": texts.close, title: texts.close });
  setAttributes(back, { "aria-label": words.previousStep, title: words.previousStep });
  setAttributes(skip, { "aria-label": words.skipToDigit, title: words.skipToDigit });
  const element = h(
    "div",
    { class: "hint-card", hidden: true },
    h("div", { class: "words" }, sizer, withMoreBelow(text, lifetime)),
    h("div", { class: "actions" }, close, count, back, skip, onward),
  );
  /** @type {{hint: Wire.Hint, step: number, digits: string} | null} */
  let shown = null;

  /** @param {Wire.Hint} hint */
  function open(hint) {
    sizer.replaceChildren(...textsOf(hint).map((each) => h("span", { "data-text": each })));
    for (const control of [count, back, skip]) control.hidden = hint.steps.length < 2;
    onward.hidden = !hint.steps.length;
    element.hidden = false;
    toggled(true);
    // The next digit is meant for the cell that the player has gone on to.
    show(hint, 0, !hintRequest.hasPlayedOn);
  }

  /** @param {Wire.Hint} hint @param {number} index */
  function show(hint, index, movesSelection = true) {
    const { sudoku, wrong, steps } = hint;
    const [step, said] = [steps[index], textsOf(hint)[index]];
    const isLast = index >= steps.length - 1;
    shown = { hint, step: index, digits: watchedDigits(hint) };
    const marks = marksOf(wrong, step, game.puzzles[sudoku].geometry.size);
    boards[sudoku].mark(marks);
    const cell = step ? step.placements[0]?.[0] : wrong[0];
    if (movesSelection) input.select(cell ?? input.cell, sudoku);
    if (movesSelection) zoom.frame([...marks.keys()]);
    setText(text, said);
    text.scrollTop = 0;
    setText(count, words.stepCount(index + 1, steps.length));
    setText(onward, isLast ? words.write : words.nextStep);
    // A button that was `disabled` would lose the focus.
    setAttributes(back, { "aria-disabled": !index });
    setAttributes(skip, { "aria-disabled": isLast });
    announce(steps.length > 1 ? words.spokenStep(index + 1, steps.length, said) : said);
  }

  /** @param {number} index The nearest step is shown. */
  function goTo(index) {
    if (shown) show(shown.hint, Math.max(0, Math.min(index, shown.hint.steps.length - 1)));
  }

  /**
   * The digits whose change ends the hint. Teammates write all over a shared grid meanwhile.
   * @param {Wire.Hint} hint
   */
  function watchedDigits({ sudoku, wrong, steps }) {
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
      input.enter(digit, "digit");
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
    zoom.unframe();
  }

  session.received.listen((message) => {
    if (message.type !== "hint") return;
    clear();
    open(message);
  }, lifetime);
  return {
    element,
    update() {
      if (!shown) return;
      const isInView = input.isPlaying && input.sudoku === shown.hint.sudoku;
      if (!isInView || shown.digits !== watchedDigits(shown.hint)) clear();
    },
  };
}

/** @param {Wire.Hint} hint */
function textsOf({ wrong, steps }) {
  if (steps.length) return steps.map((step) => step.text);
  return [wrong.length ? words.wrong(wrong.length) : words.noHint];
}

import { SYMBOLS } from "../format.js";

/** @import { GameContext } from "./context.js" */

const SCROLLING_KEYS = /^((arrow|page)(up|down)|home|end| )$/;

/** @param {GameContext} context @param {() => void} focusBoard @param {() => unknown} showRules */
export function listenToKeys(context, focusBoard, showRules) {
  const onKeyDown = (/** @type {KeyboardEvent} */ event) => {
    const target = /** @type {Element} */ (event.target);
    const isControlsOwn =
      (target.closest("button, a") && [" ", "Enter"].includes(event.key)) ||
      (target.closest("[data-scrolls]") && SCROLLING_KEYS.test(event.key.toLowerCase()));
    if (event.altKey || isControlsOwn || document.querySelector("dialog")) return;
    const action =
      event.ctrlKey || event.metaKey
        ? shortcut(event, context)
        : command(event, context, showRules);
    if (!action) return;
    event.preventDefault();
    // A dialog that the action opens gives the focus back to the board as it closes.
    focusBoard();
    action();
  };
  document.addEventListener("keydown", onKeyDown, { signal: context.lifetime });
}

/** @param {KeyboardEvent} event @param {GameContext} context */
function shortcut({ key, shiftKey }, { input }) {
  if (key.toLowerCase() === "z") return () => (shiftKey ? input.redo() : input.undo());
  return key.toLowerCase() === "y" ? () => input.redo() : undefined;
}

/**
 * @param {KeyboardEvent} event  @param {GameContext} context  @param {() => unknown} showRules
 * @returns {(() => unknown) | undefined}
 */
function command(event, { input, pass, hintRequest }, showRules) {
  const { size } = input.puzzle.geometry;
  const typed = typedDigit(event);
  if (typed && typed.digit <= size) {
    // A key that is held down must not make the same mistake twice.
    if (event.repeat) return () => {};
    return () =>
      typed.digit ? input.enter(typed.digit, input.noting || typed.shifted) : input.erase();
  }
  const rowStart = input.cell - (input.cell % size);
  /** @type {Record<string, () => unknown>} */
  const commands = {
    arrowup: () => input.step(-1, 0),
    arrowdown: () => input.step(1, 0),
    arrowleft: () => input.step(0, -1),
    arrowright: () => input.step(0, 1),
    home: () => input.select(rowStart),
    end: () => input.select(rowStart + size - 1),
    enter: () => input.seekEmpty(event.shiftKey ? -1 : 1),
    pageup: () => input.open(input.sudoku - 1),
    pagedown: () => input.open(input.sudoku + 1),
    backspace: () => input.erase(),
    delete: () => input.erase(),
    " ": () => input.toggleNoting(),
    n: () => input.toggleNoting(),
    u: () => input.undo(),
    r: () => input.redo(),
    p: pass,
    h: () => event.repeat || hintRequest.ask(),
    i: showRules,
  };
  return commands[event.key.toLowerCase()];
}

/** Digits go by the physical key, whatever the layout prints on it. @param {KeyboardEvent} event */
function typedDigit(event) {
  const { code, key, shiftKey } = event;
  const [, block, figure] = /^(Digit|Numpad)(\d)$/.exec(code) ?? [];
  // On AZERTY, Shift is how a digit is typed, and does not ask for a note.
  if (block === "Digit") return { digit: Number(figure), shifted: shiftKey && key !== figure };
  if (block === "Numpad") {
    // Windows hides the Shift, and reports the key's other meaning.
    const hiddenShift = key !== figure && event.getModifierState("NumLock");
    return { digit: Number(figure), shifted: shiftKey || hiddenShift };
  }
  const digit = key.length === 1 ? SYMBOLS.indexOf(key.toUpperCase()) + 1 : 0;
  return digit ? { digit, shifted: shiftKey } : null;
}

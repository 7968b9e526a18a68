import { SYMBOLS } from "../format.js";

/** @import { Table } from "../screens/game.js" */

/** @param {Table} table @param {() => void} focusBoard */
export function listenToKeys(table, focusBoard) {
  const onKeyDown = (/** @type {KeyboardEvent} */ event) => {
    const target = /** @type {Element} */ (event.target);
    const isControlsOwn = target.closest("button, a") && [" ", "Enter"].includes(event.key);
    if (event.altKey || isControlsOwn || document.querySelector("dialog")) return;
    const action = event.ctrlKey || event.metaKey ? shortcut(event, table) : command(event, table);
    if (!action) return;
    event.preventDefault();
    action();
    focusBoard();
  };
  document.addEventListener("keydown", onKeyDown, { signal: table.lifetime });
}

/** @param {KeyboardEvent} event @param {Table} table */
function shortcut({ key, shiftKey }, { pen }) {
  if (key.toLowerCase() === "z") return () => (shiftKey ? pen.redo() : pen.undo());
  return key.toLowerCase() === "y" ? () => pen.redo() : undefined;
}

/** @param {KeyboardEvent} event @param {Table} table @returns {(() => unknown) | undefined} */
function command(event, { pen, pass }) {
  const { size } = pen.puzzle.geometry;
  const typed = typedDigit(event);
  if (typed && typed.digit <= size) {
    // A key that is held down must not make the same mistake twice.
    if (event.repeat) return () => {};
    return () => (typed.digit ? pen.enter(typed.digit, pen.noting || typed.shifted) : pen.erase());
  }
  const rowStart = pen.cell - (pen.cell % size);
  /** @type {Record<string, () => unknown>} */
  const commands = {
    arrowup: () => pen.step(-1, 0),
    arrowdown: () => pen.step(1, 0),
    arrowleft: () => pen.step(0, -1),
    arrowright: () => pen.step(0, 1),
    home: () => pen.select(rowStart),
    end: () => pen.select(rowStart + size - 1),
    enter: () => pen.seekEmpty(event.shiftKey ? -1 : 1),
    pageup: () => pen.open(pen.sudoku - 1),
    pagedown: () => pen.open(pen.sudoku + 1),
    backspace: () => pen.erase(),
    delete: () => pen.erase(),
    " ": () => pen.toggleNoting(),
    n: () => pen.toggleNoting(),
    u: () => pen.undo(),
    r: () => pen.redo(),
    p: pass,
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

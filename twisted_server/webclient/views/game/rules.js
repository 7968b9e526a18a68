import { texts } from "../../texts.js";
import { button, h, setAttributes, setText } from "../dom.js";
import { openDialog } from "../parts/dialog.js";
import { withMoreBelow } from "../parts/more-cues.js";
import { announce } from "../parts/notices.js";
import { needsRulesPanel, rulesPanel, sortsOfRule } from "../parts/rule-list.js";

/** @import { GameContext } from "./context.js" */

/** About as many letters as fit on a phone's line. A rule without a mark is named even beyond. */
const LINE_LENGTH = 34;
const words = texts.rulesPanel;

/** @param {string[]} names */
const lengthOf = (names) => words.names(names, 0).length;

/**
 * The rules of the open sudoku: a line that names them and opens them in a dialog, and the whole
 * panel where the screen has room. A game of classic sudokus has neither.
 * @param {GameContext} context
 */
export function gameRules({ game, input, lifetime }) {
  const isNeeded = game.sudokus.some(needsRulesPanel);
  const names = h("span", { class: "names" });
  const line = button("rules-line", open, h("strong", {}, words.title), " ", names);
  setAttributes(line, {
    "aria-haspopup": "dialog",
    // After a click, the dialog gives the focus back to the board, where the keyboard needs it.
    onmousedown: (event) => event.preventDefault(),
  });
  const beside = h("div", {
    class: "rules-beside",
    role: "region",
    "aria-label": words.title,
    tabindex: 0,
    "data-scrolls": true,
  });
  const element = h(
    "div",
    { class: "game-rules", hidden: !isNeeded },
    line,
    withMoreBelow(beside, lifetime),
  );
  let shown = -1;

  async function open() {
    if (!isNeeded) return;
    const panel = rulesPanel(game.sudokus[input.sudoku]);
    // The focus starts here, so that the arrow keys scroll from the top and Enter does not close.
    setAttributes(panel, { tabindex: 0, autofocus: true });
    await openDialog(words.title, [withMoreBelow(panel, lifetime)], { close: texts.close });
  }

  function update() {
    if (!isNeeded || shown === input.sudoku) return;
    shown = input.sudoku;
    const sudoku = game.sudokus[shown];
    const sorts = sortsOfRule(sudoku);
    const all = sorts.map(({ name }) => name);
    const named = all.filter(
      (_, index) => !sorts[index].isMarked || lengthOf(all.slice(0, index + 1)) <= LINE_LENGTH,
    );
    setText(names, words.names(named, all.length - named.length));
    beside.replaceChildren(rulesPanel(sudoku));
    announce(words.spoken(all));
  }

  return { element, open, update };
}

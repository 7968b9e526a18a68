import { texts } from "../../texts.js";
import { h, rapidButton, setAttributes, setVariables } from "../dom.js";

/** @import { GameContext } from "./context.js" */

const words = texts.game;

/** A tab for each of several sudokus. Of the further ones, only the latest has one.
 * @param {GameContext} context */
export function sudokuTabs({ game, input }) {
  const tabs = game.puzzles.map((_, index) =>
    rapidButton("tab", () => input.open(index), String(index + 1)),
  );
  const attributes = {
    class: "tabs",
    role: "group",
    "aria-label": words.sudokus,
    hidden: tabs.length < 2,
  };
  return {
    element: h("div", attributes, ...tabs),
    update() {
      game.puzzles.forEach(({ cellsLeft, givens, isSolved }, index) => {
        const blanks = givens.filter((given) => !given).length;
        setVariables(tabs[index], { share: 1 - cellsLeft / blanks });
        const isPast = index >= game.counted.length && index < tabs.length - 1;
        setAttributes(tabs[index], {
          hidden: isPast && index !== input.sudoku,
          "aria-label": words.sudoku(index + 1, cellsLeft),
          "aria-pressed": index === input.sudoku,
          "data-solved": isSolved ? words.solvedMark : null,
        });
      });
    },
  };
}

import { texts } from "../../texts.js";
import { button, h, setAttributes, setText, setVariables } from "../dom.js";
import { gameTime } from "../format.js";
import { announce } from "../parts/notices.js";

/** @import { Table } from "../screens/game.js" */

const HURRY_MS = 60_000;
const words = texts.game;

/** @param {Table} table */
export function scoreboard({ session, game }) {
  const [left, time, mistakes] = [h("dd"), h("span", { role: "timer" }), h("dd")];
  const figure = (/** @type {string} */ label, /** @type {Element} */ value) =>
    h("div", {}, h("dt", {}, label), value);
  const element = h(
    "dl",
    { class: "scoreboard" },
    figure(words.cellsLeft, left),
    figure(
      game.settings.duration_s === null ? words.timePlayed : words.timeLeft,
      h("dd", {}, time),
    ),
    figure(words.mistakes, mistakes),
  );
  const isHurry = () => game.endsAt !== null && session.clock.until(game.endsAt) <= HURRY_MS;
  let wasHurry = isHurry();
  return {
    element,
    update() {
      setText(left, game.cellsLeft);
      setText(time, gameTime(game, session.clock));
      setText(mistakes, game.mistakes);
      if (isHurry() && !wasHurry) announce(words.oneMinute);
      wasHurry = time.classList.toggle("hurry", isHurry());
    },
  };
}

/** @param {Table} table */
export function sudokuTabs({ game, pen }) {
  const tabs = game.puzzles.map((_, index) =>
    button("tab", () => pen.open(index), String(index + 1)),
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
        setAttributes(tabs[index], {
          "aria-label": words.sudoku(index + 1, cellsLeft),
          "aria-pressed": index === pen.sudoku,
          "data-solved": isSolved,
        });
      });
    },
  };
}

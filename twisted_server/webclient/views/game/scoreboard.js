import { texts } from "../../texts.js";
import { h, setText } from "../dom.js";
import { gameTime } from "../format.js";
import { announce } from "../parts/notices.js";

/** @import { GameContext } from "./context.js" */

const HURRY_MS = 60_000;
const words = texts.game;

/** @param {GameContext} context */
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

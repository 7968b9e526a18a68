import { StoredValue } from "../../net/stored-value.js";
import { texts } from "../../texts.js";
import { form, h, options } from "../dom.js";
import { attempt } from "../parts/notices.js";
import { nearestOffered, offered, offerOnly, pickedVariant } from "../parts/puzzle-choice.js";
import { variantRule } from "../parts/rule-list.js";
import { variantPicker } from "./variant-picker.js";

/** @import { App } from "../../app.js" */
/** @import { Who } from "../social/who.js" */

const { labels } = texts.settings;

/** The player's name, and a race against bots. @param {App} app @param {Who} who */
export function quickGame(app, who) {
  const remembered = new StoredValue(
    "localStorage",
    "difficulty",
    /** @type {Wire.Difficulty} */ ("easy"),
  );
  const variant = variantPicker(labels.variant, () => app.session.changed.emit());
  const rule = variantRule();
  const difficulty = h(
    "select",
    { "aria-label": labels.difficulty },
    ...options(texts.difficulties),
  );
  difficulty.addEventListener("change", () => {
    remembered.value = /** @type {Wire.Difficulty} */ (difficulty.value);
  });
  const puzzle = () =>
    nearestOffered({ variant: pickedVariant.value, difficulty: remembered.value });
  const play = () => attempt(app.playBots(puzzle()));
  const pickers = h("div", { class: "pickers" }, variant.element, difficulty);
  const start = h("button", { class: "button primary large" }, texts.home.play);
  const game = h("div", { class: "quick-game" }, pickers, start, rule.element);
  return {
    element: form("quick", () => who.require(play, true), who.element, game),
    update() {
      game.hidden = !app.session.allows("own_rooms");
      start.classList.toggle("primary", !app.session.membership); // their group's room comes first
      variant.update();
      const chosen = puzzle();
      offerOnly(difficulty, offered(chosen).difficulty, chosen.difficulty);
      rule.update(chosen.variant);
    },
  };
}

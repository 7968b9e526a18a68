import { texts } from "../../texts.js";
import { button, h, setText } from "../dom.js";
import { clockTime } from "../format.js";
import { attempt } from "../parts/notices.js";

/** @import { GameContext } from "./context.js" */

const words = texts.levels;

/**
 * Takes the keypad's place after a finish, where the player may go on to another puzzle. The solved
 * grid stays until they ask.
 * @param {GameContext} context
 */
export function finishCard({ session, room, game, input }) {
  const summary = h("strong");
  const ask = () => attempt(session.ask({ type: "another_puzzle", match_id: game.id }));
  const another = button("button primary large", ask, words.another);
  const note = h("p", { class: "hint" }, words.resultStands);
  const element = h("div", { class: "finish-card" }, summary, another, note);
  return {
    element,
    update() {
      const { finished, time_ms, further_solved = 0 } = room.me ?? {};
      element.hidden = !game.settings.another_puzzle || !finished || room.hasFurtherPuzzle;
      another.hidden = note.hidden = input.isOutOfTime || game.paused;
      setText(
        summary,
        texts.facts(
          time_ms !== undefined && texts.result.solvedIn(clockTime(time_ms)),
          further_solved > 0 && words.furtherSolved(further_solved),
        ),
      );
    },
  };
}

import { texts } from "../../texts.js";
import { h } from "../dom.js";
import { confirm, openDialog } from "../parts/dialog.js";

/** @import { Stake } from "../../model/stake.js" */

/**
 * Ask before a game is left. Gives the request's `save` field, or null if the player stays.
 * @param {Stake} stake @param {"leave" | "invite" | "accept"} step
 * @returns {Promise<{save: boolean} | null>}
 */
export async function askToLeave(stake, step) {
  const words = texts.leaving;
  if (stake === "unsaved") {
    const buttons = { cancel: texts.cancel, discard: words.discard, save: words.save };
    const answer = await openDialog(words.saveTitle, [h("p", {}, words.saveBody[step])], buttons);
    return ["save", "discard"].includes(answer) ? { save: answer === "save" } : null;
  }
  return !stake || (await confirm(...words.warnings[step])) ? { save: true } : null;
}

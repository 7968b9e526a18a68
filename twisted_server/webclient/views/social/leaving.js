import { texts } from "../../texts.js";
import { h } from "../dom.js";
import { confirm, openDialog } from "../parts/dialog.js";

/** @import { LeaveRisk } from "../../model/room.js" */

/**
 * Ask before a game is left. Gives the request's `save` field, or null if the player stays.
 * @param {LeaveRisk | undefined} risk @param {"leave" | "leaveBots" | "invite" | "accept"} step
 * @returns {Promise<{save: boolean} | null>}
 */
export async function askToLeave(risk, step) {
  const words = texts.leaving;
  if (risk === "unsaved") {
    const buttons = { cancel: texts.cancel, discard: words.discard, save: words.save };
    const answer = await openDialog(words.saveTitle, [h("p", {}, words.saveBody[step])], buttons);
    return ["save", "discard"].includes(answer) ? { save: answer === "save" } : null;
  }
  return !risk || (await confirm(...words.warnings[step])) ? { save: true } : null;
}

export const askToTakeOver = () => confirm(...texts.elsewhere.question);

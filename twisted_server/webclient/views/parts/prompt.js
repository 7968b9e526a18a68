import { texts } from "../../texts.js";
import { button, h, setText } from "../dom.js";
import { announce, attempt } from "./notices.js";

/**
 * Something that the player is asked to answer. Unlike a dialog, it blocks nothing and outlives a
 * screen. The last answer is the main one, unless the prompt `isCalm`.
 * @typedef {{key: string, title: string, detail?: string, isCalm?: boolean, answers: [string, () => Promise<unknown>][]}} Prompt
 */

/** @param {Prompt} prompt */
export function promptCard({ title, detail, isCalm, answers }) {
  const [heading, more] = [h("strong"), h("small")];
  const buttons = answers.map(([label, action], index) => {
    const isMain = index === answers.length - 1 && !isCalm;
    return button(isMain ? "button primary" : "button", () => attempt(action()), label);
  });
  announce(texts.invitations.spoken(title, detail));
  return {
    element: h("li", {}, h("p", {}, heading, more), h("div", { class: "actions" }, ...buttons)),
    /** @param {Prompt} prompt */
    update({ title, detail = "" }) {
      setText(heading, title);
      setText(more, detail);
    },
  };
}

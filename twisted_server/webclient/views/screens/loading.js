/** The screens that stand in for one whose code or room has not come. */

import { texts } from "../../texts.js";
import { button, h } from "../dom.js";

const words = texts.loading;

export const loadingScreen = () => waitingScreen(words.title);
export const enteringScreen = () => waitingScreen(texts.join.entering);

/** @param {string} title */
function waitingScreen(title) {
  return { element: h("div", { class: "page narrow entering" }, h("h1", {}, title)) };
}

/** Only a reload helps: browsers remember a failed import, and an upgrade moves the files. */
export function notLoadedScreen() {
  const element = h(
    "div",
    { class: "page narrow" },
    h("h1", {}, words.failed),
    h("p", { class: "lead" }, words.advice),
    button("button primary large", () => location.reload(), words.reload),
  );
  return { element };
}

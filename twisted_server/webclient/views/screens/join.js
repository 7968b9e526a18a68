/** The screens on the way into a room: one asks for a name, and one waits for the server. */

import { texts } from "../../texts.js";
import { button, form, h } from "../dom.js";
import { nameField } from "../parts/name-field.js";

/** @import { App } from "../../app.js" */

/** @param {App} app @param {string} code */
export function joinScreen(app, code) {
  const name = nameField(app);
  const element = form(
    "page narrow",
    () => name.require(() => app.enter()),
    h("h1", {}, texts.join.title),
    h("p", { class: "lead" }, texts.room(code.toUpperCase())),
    name.element,
    h("button", { class: "button primary large" }, texts.join.join),
    button("link", () => name.require(() => app.enter(true)), texts.join.watch),
  );
  return { element };
}

export function enteringScreen() {
  return { element: h("div", { class: "page narrow entering" }, h("h1", {}, texts.join.entering)) };
}

/** The screens on the way into a room, and those that say why it is closed. */

import { texts } from "../../texts.js";
import { button, form, h } from "../dom.js";
import { nameField } from "../parts/name-field.js";

/** @import { App } from "../../app.js" */
/** @import { Refusal } from "../../net/session.js" */

/** @param {App} app @param {string} code */
export function doorScreen(app, code) {
  const name = nameField(app);
  const element = form(
    "page narrow",
    () => name.require(() => app.enter()),
    h("h1", {}, texts.door.title),
    h("p", { class: "lead" }, texts.room(code.toUpperCase())),
    name.element,
    h("button", { class: "button primary large" }, texts.door.join),
    button("link", () => name.require(() => app.enter(true)), texts.door.watch),
  );
  return { element };
}

export function enteringScreen() {
  return { element: h("div", { class: "page narrow entering" }, h("h1", {}, texts.door.entering)) };
}

/** @param {App} app @param {Refusal} trouble */
export function troubleScreen(app, { code, message }) {
  const words = texts.trouble;
  const [title, body] = texts.troubles[code] ?? [words.title, message];

  function rename() {
    app.name = "";
    app.session.close();
  }

  /** @type {Record<string, [label: string, action: () => void]>} */
  const waysForward = {
    no_such_room: [words.otherCode, () => app.go("/")],
    room_full: [texts.door.watch, () => app.enter(true)],
    kicked: [words.rejoin, () => app.enter()],
    replaced: [words.takeBack, () => app.takeBack()],
    bad_name: [words.retry, rename],
  };
  const [label, action] = waysForward[code] ?? [words.retry, () => app.enter()];
  const element = h(
    "div",
    { class: "page narrow" },
    h("h1", {}, title),
    h("p", { class: "lead" }, body),
    button("button primary large", action, label),
    code === "room_locked" && button("button large", () => app.enter(true), texts.door.watch),
    code !== "no_such_room" && h("a", { class: "link", href: "/" }, words.home),
  );

  return { element };
}

/** The screen that asks who is entering a room. */

import { texts } from "../../texts.js";
import { button, form, h } from "../dom.js";
import { toast } from "../parts/notices.js";
import { groupChoices } from "../social/group-choices.js";
import { whoIsPlaying } from "../social/who.js";

/** @import { App } from "../../app.js" */

/** @param {App} app @param {string} code */
export function joinScreen(app, code) {
  const who = whoIsPlaying(app);
  const groups = groupChoices(app, code);
  const element = form(
    "page narrow",
    () => who.require(() => app.enter(), true),
    h("h1", {}, texts.join.title),
    h("p", { class: "lead" }, texts.room(code.toUpperCase())),
    who.element,
    h("button", { class: "button primary large" }, texts.join.join),
    button("link", () => who.require(watch), texts.join.watch),
    groups.element,
  );

  async function watch() {
    await app.enter(true);
    if (app.session.room?.amSeated) toast(texts.join.keptSeat);
  }

  return {
    element,
    update() {
      who.update();
      groups.update();
    },
  };
}

import { hrefOf } from "../../addresses.js";
import { texts } from "../../texts.js";
import { button, h } from "../dom.js";
import { explain } from "../format.js";

/** @import { App } from "../../app.js" */
/** @import { Refusal } from "../../net/session.js" */

/**
 * Says why the player is not in the room, and offers a way forward.
 *  @param {App} app  @param {Refusal} trouble
 */
export function joinErrorScreen(app, trouble) {
  const { code } = trouble;
  const words = texts.trouble;
  const [title, body] = texts.troubles[code] ?? [words.title, explain(trouble)];

  function rename() {
    if (!app.isKnown) app.people.update({ name: "" });
    app.session.close();
    void app.presence.logInAtHome();
  }

  /** @type {Record<string, [label: string, action: () => void]>} */
  const waysForward = {
    no_such_room: [words.otherCode, () => app.go("/")],
    room_full: [texts.join.watch, () => app.enter(true)],
    kicked: [words.rejoin, () => app.enter()],
    replaced: [words.takeBack, () => app.playHere()],
    in_use: [words.takeBack, () => app.playHere()],
    banned: [words.home, () => location.assign(hrefOf("/"))],
    room_private: [words.home, () => app.go("/")],
    bad_name: [words.retry, rename],
  };
  const [label, action] = waysForward[code] ?? [words.retry, () => app.enter()];
  const element = h(
    "div",
    { class: "page narrow" },
    h("h1", {}, title),
    h("p", { class: "lead" }, body),
    button("button primary large", action, label),
    code === "room_locked" && button("button large", () => app.enter(true), texts.join.watch),
    !["no_such_room", "banned", "room_private"].includes(code) &&
      h("a", { class: "link", href: hrefOf("/") }, words.home),
  );

  return { element };
}

import { hrefOf } from "../../addresses.js";
import { texts } from "../../texts.js";
import { button, h } from "../dom.js";
import { explain } from "../format.js";
import { groupChoices } from "../social/group-choices.js";
import { focusCodeField } from "./home.js";

/** @import { App } from "../../app.js" */
/** @import { Refusal } from "../../net/session.js" */

const KEY_REFUSALS = ["members_only", "bad_pin", "bad_link", "bad_token"];
const ONLY_WAY_IS_HOME = ["no_such_room", "banned", "room_private", "members_only"];

/**
 * Says why the player is not in the room, and offers a way forward.
 *  @param {App} app  @param {Refusal} trouble
 */
export function joinErrorScreen(app, trouble) {
  const { code } = trouble;
  const words = texts.trouble;
  const lacksKey = app.people.isProjector && KEY_REFUSALS.includes(code);
  const notice = lacksKey ? texts.groups.projectorRefused : texts.troubles[code];
  const [title, body] = notice ?? [words.title, explain(trouble)];

  function rename() {
    if (!app.isKnown) app.people.update({ name: "" });
    app.session.close();
    void app.presence.logInAtHome();
  }

  function enterAnotherCode() {
    app.go("/");
    requestAnimationFrame(focusCodeField); // once the start page has been drawn
  }

  /** @type {Record<string, [label: string, action: () => void]>} */
  const waysForward = {
    no_such_room: [words.otherCode, enterAnotherCode],
    room_full: [texts.join.watch, () => app.enter(true)],
    kicked: [words.rejoin, () => app.enter()],
    replaced: [words.takeBack, () => app.playHere()],
    in_use: [words.takeBack, () => app.playHere()],
    banned: [words.home, () => location.assign(hrefOf("/"))],
    room_private: [words.home, () => app.go("/")],
    members_only: [words.home, () => location.assign(hrefOf("/"))],
    bad_name: [words.retry, rename],
  };
  const [label, action] = waysForward[code] ?? [words.retry, () => app.enter()];
  const element = h(
    "div",
    { class: "page narrow" },
    h("h1", {}, title),
    h("p", { class: "lead" }, body),
    code === "members_only" &&
      app.route.page === "room" &&
      groupChoices(app, app.route.code).element,
    button("button primary large", action, label),
    code === "room_locked" && button("button large", () => app.enter(true), texts.join.watch),
    !ONLY_WAY_IS_HOME.includes(code) && h("a", { class: "link", href: hrefOf("/") }, words.home),
  );

  return { element };
}

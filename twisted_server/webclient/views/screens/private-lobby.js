import { texts } from "../../texts.js";
import { button, h } from "../dom.js";
import { variantRule } from "../parts/rule-list.js";
import { startControls } from "../room/start-controls.js";
import { newSoloGame } from "../home/saves-card.js";
import { describeTerms } from "../social/terms.js";

/** @import { App } from "../../app.js" */
/** @import { Room } from "../../model/room.js" */

/**
 * A duel or a solo room between games. Nobody can be invited in, and nothing is set here.
 *  @param {App} app  @param {Room} room
 */
export function privateLobbyScreen(app, room) {
  const isSolo = room.mode.is_solo;
  const start = startControls(app.session, room, texts.lobby.start);
  const rule = variantRule();
  rule.update(room.info.terms?.variant);
  const element = h(
    "div",
    { class: "page narrow private" },
    h("h1", {}, isSolo ? texts.solo.title : texts.duel.title),
    h("p", { class: "lead" }, describeTerms(room.info)),
    rule.element,
    start.element,
    isSolo && button("link", () => newSoloGame(app), texts.solo.other),
  );
  return { element, update: start.update };
}

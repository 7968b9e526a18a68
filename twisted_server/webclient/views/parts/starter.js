import { texts } from "../../texts.js";
import { button, h, setText } from "../dom.js";
import { duelStarter } from "../social/duel-starter.js";
import { attempt } from "./notices.js";

/** @import { Room } from "../../model/room.js" */
/** @import { Session } from "../../net/session.js" */

/** The master's button, or for everyone else whom they are waiting for. @param {Session} session @param {Room} room @param {string} label */
export function starter(session, room, label) {
  if (room.info.duel) return duelStarter(session, room);
  const start = button(
    "button primary large",
    () => attempt(session.ask({ type: "start" })),
    label,
  );
  const waiting = h("p", { class: "waiting" });
  return {
    element: h("div", { class: "starter" }, start, waiting),
    update() {
      start.hidden = !room.amMaster;
      waiting.hidden = room.amMaster;
      const { master } = room;
      setText(waiting, master ? texts.lobby.waitingFor(master.name) : texts.lobby.waitingForHost);
    },
  };
}

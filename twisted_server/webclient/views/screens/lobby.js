import { texts } from "../../texts.js";
import { every, h, setText } from "../dom.js";
import { gameSummary } from "../format.js";
import { inviteCard } from "../parts/invite.js";
import { rosterCard } from "../parts/roster.js";
import { settingsCard } from "../parts/settings.js";
import { starter } from "../parts/starter.js";

/** @import { Room } from "../../model/room.js" */
/** @import { Session } from "../../net/session.js" */

const PING_REFRESH_MS = 3000;
/** Everyone asking for everyone's ping costs the square of the room, so in a crowd only the master asks. */
const CROWD = 24;

/** @param {Session} session @param {Room} room @param {AbortSignal} lifetime */
export function lobbyScreen(session, room, lifetime) {
  const title = h("h1");
  const start = starter(session, room, texts.lobby.start);
  const roster = rosterCard(session, room);
  const settings = settingsCard(session, room);
  every(PING_REFRESH_MS, lifetime, () => {
    if (!document.hidden && (room.amMaster || room.players.size <= CROWD))
      session.tell({ type: "get_players" });
  });
  const heading = h("div", {}, title, h("p", { class: "lead" }, texts.modes[room.info.mode].hint));
  return {
    element: h(
      "div",
      { class: "page lobby" },
      h("div", { class: "page-head" }, heading, start.element),
      inviteCard(room.code),
      roster.element,
      settings.element,
    ),
    update() {
      setText(title, gameSummary(room.info.mode, room.info.settings));
      for (const part of [start, roster, settings]) part.update();
    },
  };
}

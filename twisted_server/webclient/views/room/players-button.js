import { texts } from "../../texts.js";
import { button } from "../dom.js";
import { openDialog } from "../parts/dialog.js";
import { rosterControls } from "./roster.js";

/** @import { Room } from "../../model/room.js" */
/** @import { Session } from "../../net/session.js" */

/**
 * Lets the master remove a player or lock the room during a game.
 * @param {Session} session @param {Room} room
 */
export function playersButton(session, room) {
  async function open() {
    const life = new AbortController();
    const roster = rosterControls(session, room);
    roster.update();
    session.changed.listen(roster.update, life.signal);
    await openDialog(texts.lobby.players, roster.parts, { close: texts.close });
    life.abort();
  }

  const element = button("link", open, texts.lobby.players);
  return { element, update: () => (element.hidden = !room.amMaster || Boolean(room.info.duel)) };
}

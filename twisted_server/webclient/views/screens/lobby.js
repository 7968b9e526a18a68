import { texts } from "../../texts.js";
import { every, h, setText } from "../dom.js";
import { gameSummary } from "../format.js";
import { inviteCard } from "../parts/room-link.js";
import { variantRule } from "../parts/rule-list.js";
import { rosterCard } from "../room/roster.js";
import { settingsCard } from "../room/settings.js";
import { startControls } from "../room/start-controls.js";
import { teamsCard } from "../room/teams-card.js";
import { whoIsPlaying } from "../social/who.js";

/** @import { App } from "../../app.js" */
/** @import { Room } from "../../model/room.js" */

const PING_REFRESH_MS = 3000;
/**
 * Above this size only the master polls for pings, as that traffic grows with the square of the
 * size.
 */
const CROWD = 24;

/** @param {App} app @param {Room} room @param {AbortSignal} lifetime */
export function lobbyScreen(app, room, lifetime) {
  const { session } = app;
  const who = whoIsPlaying(app);
  const title = h("h1");
  const start = startControls(session, room, texts.lobby.start);
  const roster = rosterCard(session, room);
  const settings = settingsCard(session, room);
  const teams = teamsCard(room);
  every(PING_REFRESH_MS, lifetime, () => {
    if (!document.hidden && (room.amMaster || room.players.size <= CROWD))
      session.tell({ type: "get_players" });
  });
  const hint = h("p", { class: "lead" });
  const rule = variantRule();
  // Its members come in by signing in, and nobody else can.
  const isGroupsRoom = session.membership?.code === room.code;
  const heading = h("div", {}, title, hint, rule.element, who.element);
  return {
    element: h(
      "div",
      { class: "page lobby" },
      h("div", { class: "page-head" }, heading, start.element),
      !isGroupsRoom && inviteCard(room.code, !session.membership),
      h("div", { class: "stack" }, teams.element, roster.element, settings.element),
    ),
    update() {
      setText(title, gameSummary(room.nextGame));
      const { mode, settings: chosen } = room.info;
      setText(hint, chosen.own_levels ? texts.levels.hint : texts.modes[mode].hint);
      rule.update(room.nextGame.terms?.variant);
      for (const part of [who, start, teams, roster, settings]) part.update();
    },
  };
}

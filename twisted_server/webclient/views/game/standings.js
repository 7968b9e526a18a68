import { latestRequest } from "../../net/latest-request.js";
import { texts } from "../../texts.js";
import { h, setText } from "../dom.js";
import { showMoreBeside } from "../parts/more-cues.js";
import { endButton } from "../room/end-button.js";
import { playersButton } from "../room/players-button.js";
import { playerRows } from "./player-standings.js";
import { teamRows } from "./team-standings.js";

/** @import { GameContext } from "./context.js" */

const WATCH_GAP_MS = 1000;

/** How the players or the teams stand, and the master's controls. @param {GameContext} context */
export function standings(context) {
  const { session, room, game, lifetime } = context;
  const hasShadows = game.mode.board !== "everyone" && game.settings.shadows !== "off";
  const watch = latestRequest(session, WATCH_GAP_MS, lifetime);
  const rows = game.mode.placings === "team" ? teamRows(context) : playerRows(context);
  const more = h("p", { class: "hint" });
  const end = endButton(session, room);
  const players = playersButton(session, room);
  const attributes = {
    class: "rivals",
    "aria-label": texts.game.standings,
    "data-shadows": game.settings.shadows,
  };
  const scroller = h("div", { class: "scroller", tabindex: 0 }, rows.element, more);
  showMoreBeside(scroller, lifetime);
  const controls = h("div", { class: "controls" }, end.element, players.element);
  return {
    element: h("section", attributes, scroller, controls),
    update() {
      const { footnote, watched } = rows.update();
      setText(more, footnote);
      end.update();
      players.update();
      controls.hidden = end.element.hidden && players.element.hidden;
      if (hasShadows) watch({ type: "watch", player_ids: watched.sort((a, b) => a - b) });
    },
  };
}

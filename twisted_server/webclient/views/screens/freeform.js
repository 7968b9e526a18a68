import { range } from "../../model/geometry.js";
import { texts } from "../../texts.js";
import { h, setAttributes, setText } from "../dom.js";
import { gameTime } from "../format.js";
import { endButton } from "../room/end-button.js";
import { playersButton } from "../room/players-button.js";

/** @import { Game } from "../../model/game.js" */
/** @import { Room } from "../../model/room.js" */
/** @import { Session } from "../../net/session.js" */

const TINTS = 8;

/**
 * The rules of a freeform room live in its programs, so a browser only watches.
 *  @param {Session} session  @param {Room} room  @param {Game} game
 */
export function freeformScreen(session, room, game) {
  const { width, height } = game.settings;
  const cells = range(width * height).map(() => h("td"));
  const rows = range(height).map((row) =>
    h("tr", {}, ...cells.slice(row * width, (row + 1) * width)),
  );
  const clock = h("p", { class: "code", role: "timer" });
  const end = endButton(session, room);
  const players = playersButton(session, room);
  const heading = h(
    "div",
    {},
    h("h1", {}, texts.modes[room.info.mode].name),
    h("p", { class: "lead" }, texts.modes[room.info.mode].hint),
  );
  const scroller = {
    class: "free-grid",
    tabindex: 0,
    role: "region",
    "aria-label": texts.game.freeGrid,
  };
  return {
    element: h(
      "div",
      { class: "page" },
      h("div", { class: "page-head" }, heading, clock),
      h("div", scroller, h("table", {}, ...rows)),
      h("div", { class: "links" }, end.element, players.element),
    ),
    update() {
      end.update();
      players.update();
      game.freeGrid.forEach((value, cell) => {
        const shown = game.paused ? 0 : value;
        setText(cells[cell], shown || "");
        setAttributes(cells[cell], { "data-colour": shown ? (shown - 1) % TINTS : null });
      });
    },
    tick: () => setText(clock, gameTime(game, session.clock)),
  };
}

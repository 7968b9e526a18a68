import { leaders, ranking } from "../../model/ranking.js";
import { latestRequest } from "../../net/latest-request.js";
import { texts } from "../../texts.js";
import { h, keyedList, setAttributes, setText, setVariables } from "../dom.js";
import { clockTime } from "../format.js";
import { colourOf, nameTag } from "../parts/player.js";
import { endButton } from "../room/end-button.js";
import { sideGrid } from "./side-grid.js";

/** @import { Game } from "../../model/game.js" */
/** @import { Placing } from "../../model/ranking.js" */
/** @import { Room } from "../../model/room.js" */
/** @import { GameContext } from "./context.js" */

const ROWS_SHOWN = 6;
const WATCH_GAP_MS = 1000;
const words = texts.game;

/**
 * The leaders and the player, each with a bar and, in a race, a side-grid.
 *  @param {GameContext} context
 */
export function standings(context) {
  const { session, room, game, input, lifetime } = context;
  const hasSideGrids = !game.isShared && game.settings.shadows !== "off";
  const watch = latestRequest(session, WATCH_GAP_MS, lifetime);
  const list = h("ol");
  const keyOf = (/** @type {Placing} */ { player }) =>
    `${player.player_id}/${input.sudoku}/${game.paused}`;
  const show = keyedList(list, keyOf, ({ player }) =>
    row(context, player, hasSideGrids && !game.paused),
  );
  const more = h("p", { class: "hint" });
  const end = endButton(session, room);
  const attributes = {
    class: "rivals",
    "aria-label": words.standings,
    tabindex: 0,
    "data-shadows": game.settings.shadows,
  };
  return {
    element: h("section", attributes, list, more, end.element),
    update() {
      const shown = leaders(ranking(room, game), ROWS_SHOWN, ({ player }) => player === room.me);
      show(shown);
      setText(more, beyondLeaders(room, shown.length));
      end.update();
      const rivals = shown.map(({ player }) => player.player_id).filter((id) => id !== room.myId);
      if (hasSideGrids) watch({ type: "watch", player_ids: rivals.sort((a, b) => a - b) });
    },
  };
}

/**
 * The line that says how many players a list of `shown` leaves out.
 *  @param {Room} room  @param {number} shown
 */
export function beyondLeaders({ total, seated }, shown) {
  if (total !== null) return texts.leadersOnly(total);
  return seated.length > shown ? texts.andMore(seated.length - shown) : "";
}

/** @param {Placing} placing @param {Game} game */
export function liveOutcome({ player, cells }, game) {
  if (game.isShared) return words.cells(cells);
  if (!player.finished) return words.left(game.blanks - cells);
  const finish = game.finishes.get(player.player_id);
  return finish ? clockTime(finish.time_ms) : words.done;
}

/** @param {GameContext} context @param {Wire.Player} player @param {boolean} withSideGrid */
function row({ room, game, input }, { player_id }, withSideGrid) {
  const life = new AbortController();
  const isMine = player_id === room.myId;
  const puzzle = () => (isMine ? game.puzzles : game.shadowOf(player_id))[input.sudoku];
  const withDigits = game.settings.shadows === "digits";
  const tag = nameTag(room.myId);
  const [rank, figure] = [h("span", { class: "rank" }), h("span", { class: "figure" })];
  const element = h(
    "li",
    { class: isMine ? "mine" : null },
    withSideGrid && sideGrid(puzzle(), withDigits, life.signal),
    h(
      "div",
      {},
      tag.element,
      h("span", { class: "bar" }),
      h("span", { class: "figures" }, figure, rank),
    ),
  );
  return {
    element,
    remove: () => life.abort(),
    /** @param {Placing} placing */
    update(placing) {
      tag.update(placing.player);
      const isRanked = game.mode.placings !== "everyone" && placing.cells > 0;
      setText(rank, isRanked && placing.rank ? texts.ordinal(placing.rank) : "");
      setText(figure, liveOutcome(placing, game));
      setVariables(element, { share: placing.share });
      setAttributes(element, {
        "data-colour": colourOf(placing.player),
        "aria-current": game.turn?.player_id === player_id || null,
      });
    },
  };
}

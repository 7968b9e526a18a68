import { byProgress, leaders } from "../../model/ranking.js";
import { latestRequest } from "../../net/latest-request.js";
import { texts } from "../../texts.js";
import { h, keyedList, setAttributes, setText, setVariables } from "../dom.js";
import { clockTime } from "../format.js";
import { absenceOf, colourOf, nameTag } from "../parts/player.js";
import { endButton } from "../room/end-button.js";
import { playersButton } from "../room/players-button.js";
import { sideGrid } from "./side-grid.js";

/** @import { Game } from "../../model/game.js" */
/** @import { Progress } from "../../model/ranking.js" */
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
  const keyOf = (/** @type {Progress} */ { player }) =>
    `${player.player_id}/${input.sudoku}/${game.paused}/${player.seat}`;
  const show = keyedList(list, keyOf, ({ player }) =>
    row(context, player, hasSideGrids && !game.paused && player.seat !== null),
  );
  const more = h("p", { class: "hint" });
  const end = endButton(session, room);
  const players = playersButton(session, room);
  const attributes = {
    class: "rivals",
    "aria-label": words.standings,
    "data-shadows": game.settings.shadows,
  };
  const scroller = h("div", { class: "scroller", tabindex: 0 }, list, more);
  const controls = h("div", { class: "controls" }, end.element, players.element);
  return {
    element: h("section", attributes, scroller, controls),
    update() {
      const shown = leaders(byProgress(room, game), ROWS_SHOWN, ({ player }) => player === room.me);
      show(shown);
      const isRivalGone = room.info.duel && room.seated.length < 2;
      setText(more, isRivalGone ? texts.duel.gone : beyondLeaders(room, shown.length));
      end.update();
      players.update();
      controls.hidden = end.element.hidden && players.element.hidden;
      const rivals = shown
        .filter(({ player }) => player.seat !== null && player !== room.me)
        .map(({ player }) => player.player_id);
      if (hasSideGrids) watch({ type: "watch", player_ids: rivals.sort((a, b) => a - b) });
    },
  };
}

/**
 * The line that says how many players a list of `shown` leaves out.
 *  @param {Room} room  @param {number} shown
 */
export function beyondLeaders({ total, seated, game }, shown) {
  if (total !== null) return texts.leadersOnly(total);
  const count = seated.length + (game?.leavers.length ?? 0);
  return count > shown ? texts.andMore(count - shown) : "";
}

/** @param {Progress} progress @param {Game} game */
export function liveOutcome({ player, cells }, game) {
  if (game.isShared) return words.cells(cells);
  if (!player.finished) return words.left(game.blanks - cells);
  return player.time_ms === undefined ? words.done : clockTime(player.time_ms);
}

/** @param {GameContext} context @param {Wire.Player} player @param {boolean} withSideGrid */
function row({ session, room, game, input }, { player_id }, withSideGrid) {
  const life = new AbortController();
  const isMine = player_id === room.myId;
  const puzzle = () => (isMine ? game.puzzles : game.shadowOf(player_id))[input.sudoku];
  const withDigits = game.settings.shadows === "digits";
  const tag = nameTag(room.myId);
  const [rank, figure] = [h("span", { class: "rank" }), h("span", { class: "figure" })];
  const away = h("span", { class: "away" });
  const element = h(
    "li",
    { class: isMine ? "mine" : null, "data-side-grid": withSideGrid },
    withSideGrid && sideGrid(puzzle(), withDigits, life.signal),
    h(
      "div",
      {},
      tag.element,
      h("span", { class: "bar" }),
      h("span", { class: "figures" }, figure, rank, away),
    ),
  );
  return {
    element,
    remove: () => life.abort(),
    /** @param {Progress} progress */
    update(progress) {
      const { player, share } = progress;
      const isAway = !player.connected && !player.finished;
      tag.update(player, player === room.master && !room.info.duel && texts.lobby.master);
      setText(rank, player.rank ? texts.ordinal(player.rank) : "");
      setText(figure, liveOutcome(progress, game));
      setText(away, absenceOf(player));
      away.hidden = !isAway;
      setVariables(element, { share });
      setAttributes(element, {
        "data-colour": colourOf(player),
        "data-away": isAway,
        "aria-current": (session.isOnline && game.turn?.player_id === player_id) || null,
      });
    },
  };
}

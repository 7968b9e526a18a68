import { byProgress, leaders } from "../../model/ranking.js";
import { texts } from "../../texts.js";
import { h, keyedList, setAttributes, setText, setVariables } from "../dom.js";
import { percent } from "../format.js";
import { finishTime } from "../parts/outcome.js";
import { absenceOf, colourOf, nameTag } from "../parts/player.js";
import { sideGrid } from "./side-grid.js";

/** @import { Game } from "../../model/game.js" */
/** @import { Progress } from "../../model/ranking.js" */
/** @import { Room } from "../../model/room.js" */
/** @import { GameContext } from "./context.js" */

const ROWS_SHOWN = 6;
const words = texts.game;

/**
 * The leaders and the player, each with a bar and, in a race, a side-grid.
 *  @param {GameContext} context
 */
export function playerRows(context) {
  const { room, game, input } = context;
  const list = h("ol");
  const hasSideGrids = !game.isShared && game.settings.shadows !== "off";
  const hasSideGrid = (/** @type {Wire.Player} */ player) =>
    hasSideGrids &&
    !game.paused &&
    player.seat !== null &&
    (!player.cells_dealt || player === room.me || game.hasShadowOf(player.player_id));
  // A further puzzle is the player's alone, so beside it the race is shown on its first grid.
  const sudoku = () => (input.sudoku < game.counted.length ? input.sudoku : 0);
  const keyOf = (/** @type {Progress} */ { player }) =>
    `${player.player_id}/${sudoku()}/${hasSideGrid(player)}`;
  const show = keyedList(list, keyOf, ({ player }) =>
    row(context, player, sudoku(), hasSideGrid(player)),
  );
  return {
    element: list,
    update() {
      const shown = leaders(byProgress(room, game), ROWS_SHOWN, ({ player }) => player === room.me);
      show(shown);
      setAttributes(list, {
        "data-first-three": game.settings.ranks === "top3" && shown.length > 2,
      });
      const isRivalGone = room.info.duel && room.seated.length < 2;
      return {
        footnote: isRivalGone ? texts.duel.gone : beyondLeaders(room, shown.length),
        watched: shown
          .filter(({ player }) => player.seat !== null && player !== room.me)
          .map(({ player }) => player.player_id),
      };
    },
  };
}

/**
 * The line that says how many players a list of `shown` leaves out.
 *  @param {Room} room  @param {number} shown
 */
export function beyondLeaders({ total, seated, game, hidesProgress }, shown) {
  if (hidesProgress) return total === null ? texts.players(seated.length) : texts.inRoom(total);
  if (total !== null) return texts.leadersOnly(total);
  const count = seated.length + (game?.leavers.length ?? 0);
  return count > shown ? texts.andMore(count - shown) : "";
}

/**
 * @param {Progress} progress @param {Game} game
 * @param {number} [furtherSolved] Given where there is room.
 */
export function liveOutcome({ player, cells }, game, furtherSolved) {
  if (game.isShared) return words.cells(cells);
  const { finished, cells_dealt, time_ms } = player;
  if (finished) return time_ms === undefined ? words.done : finishTime(time_ms, furtherSolved);
  return cells_dealt ? percent(cells, cells_dealt) : words.left(game.blanks - cells);
}

/**
 * @param {GameContext} context @param {Wire.Player} player @param {number} sudoku
 * @param {boolean} withSideGrid
 */
function row({ session, room, game }, { player_id }, sudoku, withSideGrid) {
  const life = new AbortController();
  const isMine = player_id === room.myId;
  const puzzle = () => (isMine ? game.puzzles : game.shadowOf(player_id))[sudoku];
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

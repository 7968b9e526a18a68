import { byProgress } from "../../model/ranking.js";
import { texts } from "../../texts.js";
import { h, keyedList, setAttributes, setText, setVariables } from "../dom.js";
import { nameTag } from "../parts/player.js";
import { colouredInTeam, teamOutcome, teamShare, teamTag } from "../parts/team.js";
import { sideGrid } from "./side-grid.js";

/** @import { Game } from "../../model/game.js" */
/** @import { Progress } from "../../model/ranking.js" */
/** @import { GameContext } from "./context.js" */

/**
 * A bar for each team whose progress is told. The player's own comes first, with its members, and
 * the rest keep their places.
 * @param {GameContext} context
 */
export function teamRows(context) {
  const { game, input } = context;
  const list = h("ol", { class: "team-rows" });
  const isOwn = (/** @type {Wire.Team} */ { team }) => team === game.teams?.own;
  const hasSideGrid = (/** @type {Wire.Team} */ team) =>
    game.settings.shadows !== "off" && !isOwn(team) && team.player_ids.length > 0;
  const keyOf = (/** @type {Wire.Team} */ team) =>
    `${team.team}/${isOwn(team)}/${team.player_ids[0]}/${input.sudoku}/${game.paused}`;
  const show = keyedList(list, keyOf, (team) =>
    row(context, team, isOwn(team), hasSideGrid(team) && !game.paused),
  );
  return {
    element: list,
    update() {
      const all = game.teams?.teams ?? [];
      const shown = all
        .filter((team) => isOwn(team) || teamOutcome(team))
        .sort((a, b) => Number(isOwn(b)) - Number(isOwn(a)) || a.team - b.team);
      show(shown);
      return {
        footnote: shown.length < all.length ? texts.teams.count(all.length) : "",
        watched: shown.filter(hasSideGrid).map(({ player_ids }) => player_ids[0]),
      };
    },
  };
}

/**
 * @param {GameContext} context @param {Wire.Team} first @param {boolean} isOwn
 * @param {boolean} withSideGrid
 */
function row({ room, game, input }, first, isOwn, withSideGrid) {
  const life = new AbortController();
  const [rank, figure] = [h("span", { class: "rank" }), h("span", { class: "figure" })];
  const mates = h("ul", { class: "mates", "aria-label": texts.teams.yours });
  const showMates = keyedList(
    mates,
    (/** @type {Progress} */ { player }) => player.player_id,
    () => mateRow(room.myId, game),
  );
  const shadow = () => game.shadowOf(first.player_ids[0])[input.sudoku];
  const element = h(
    "li",
    { class: isOwn ? "mine" : null, "data-team": first.team, "data-side-grid": withSideGrid },
    withSideGrid && sideGrid(shadow(), game.settings.shadows === "digits", life.signal),
    h(
      "div",
      {},
      teamTag(first.team, isOwn),
      h("span", { class: "bar" }),
      h("span", { class: "figures" }, figure, rank),
    ),
    isOwn && mates,
  );
  return {
    element,
    remove: () => life.abort(),
    /** @param {Wire.Team} team */
    update(team) {
      setText(rank, team.rank ? texts.ordinal(team.rank) : "");
      setText(figure, teamOutcome(team));
      setVariables(element, { share: game.teams ? teamShare(team, game.teams) : 0 });
      if (!isOwn) return;
      const own = byProgress(room, game).filter(({ player }) =>
        team.player_ids.includes(player.player_id),
      );
      showMates(own.sort((a, b) => a.player.player_id - b.player.player_id));
    },
  };
}

/** @param {number} myId @param {Game} game */
function mateRow(myId, game) {
  const [tag, figure] = [nameTag(myId), h("small")];
  const element = h("li", {}, tag.element, figure);
  return {
    element,
    /** @param {Progress} progress */
    update({ player, cells }) {
      tag.update(colouredInTeam(player, game.teams));
      setText(figure, texts.game.cells(cells));
      setAttributes(element, { "data-away": !player.connected });
    },
  };
}

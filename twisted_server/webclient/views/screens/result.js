import { leaders } from "../../model/ranking.js";
import { allStandings } from "../../net/all-standings.js";
import { texts } from "../../texts.js";
import { button, card, h, setAttributes } from "../dom.js";
import { clockTime, puzzleSummary, termsOf } from "../format.js";
import { progressChart } from "../parts/chart.js";
import { attempt } from "../parts/notices.js";
import { headline, outcome } from "../parts/outcome.js";
import { nameTag } from "../parts/player.js";
import { needsRulesPanel, rulesPanel } from "../parts/rule-list.js";
import { solutionGrid } from "../parts/solution.js";
import { toggleSeat } from "../room/roster.js";
import { startControls } from "../room/start-controls.js";
import { befriendButton } from "../social/befriend.js";

/** @import { App } from "../../app.js" */
/** @import { Result, Room } from "../../model/room.js" */
/** @import { Session } from "../../net/session.js" */

const ROWS_AT_FIRST = 10;
const words = texts.result;

/** @param {App} app @param {Room} room @param {Result} result */
export function resultScreen(app, room, result) {
  const { end } = result;
  const again = room.mode.is_solo ? texts.solo.again : words.rematch;
  const rematch = startControls(app.session, room, again);
  if (!room.info.duel)
    rematch.element.append(button("button large", () => app.stored.dismissResult(), words.lobby));
  const sit = button("button large", () => toggleSeat(app.session, room), texts.lobby.sit);
  rematch.element.append(sit);
  const chart = progressChart(end, room);
  const heading = h(
    "div",
    {},
    h("h1", {}, headline(end, room.mode, room.myId)),
    h("p", { class: "lead" }, ownOutcome(end, room)),
  );
  const element = h(
    "div",
    { class: "page result" },
    h("div", { class: "page-head" }, heading, rematch.element),
    h(
      "div",
      { class: "stack" },
      end.standings.length > 0 && standingsCard(end, room, app.session),
      chart && card(words.progress, "", chart),
    ),
    h("div", { class: "stack" }, ...solutionCards(result, room)),
  );
  return {
    element,
    update() {
      rematch.update();
      sit.hidden = room.amSeated;
    },
  };
}

/** @param {Wire.EndGame} end @param {Room} room */
function ownOutcome({ standings, total = standings.length, disqualified }, room) {
  if (disqualified?.includes(room.myId)) return words.disqualified;
  const mine = standings.find(({ player_id }) => player_id === room.myId);
  if (!mine) return "";
  const isRanked = room.mode.placings !== "everyone" && total > 1;
  return texts.facts(
    isRanked && words.yourPlace(mine.rank, total),
    mine.time_ms !== null && words.solvedIn(clockTime(mine.time_ms)),
  );
}

/** @param {Wire.EndGame} end @param {Room} room @param {Session} session */
function standingsCard(end, room, session) {
  const { standings, total = standings.length } = end;
  const row = (/** @type {Wire.Standing} */ standing) => standingRow(standing, room, session);
  const first = leaders(standings, ROWS_AT_FIRST, ({ player_id }) => player_id === room.myId);
  const body = h("tbody", {}, ...first.map(row));
  const columns = [words.rank, words.player, words.outcome, texts.game.mistakes];
  const head = h(
    "thead",
    {},
    h("tr", {}, ...columns.map((label) => h("th", { scope: "col" }, label))),
  );
  const table = h("table", { class: "standings", tabindex: -1 }, head, body);
  const showAll = button("link", () => attempt(expand()), words.showAll(total));

  async function expand() {
    setAttributes(showAll, { "aria-busy": true });
    const all = await allStandings(session, end).finally(() =>
      showAll.removeAttribute("aria-busy"),
    );
    body.replaceChildren(...all.map(row));
    table.focus({ preventScroll: true });
    showAll.remove();
  }

  return card(texts.game.standings, "", table, first.length < total && showAll);
}

/** @param {Wire.Standing} standing @param {Room} room @param {Session} session */
function standingRow(standing, room, session) {
  const { player_id, name, bot = false } = standing;
  const departed = { seat: null, finished: false, ping_ms: null, cells_left: null };
  const tag = nameTag(room.myId);
  tag.update({
    ...departed,
    ...room.players.get(player_id),
    player_id,
    name,
    bot,
    connected: true,
  });
  tag.element.append(befriendButton(session, standing).element);
  return h(
    "tr",
    { class: player_id === room.myId ? "mine" : null },
    h("td", {}, String(standing.rank)),
    h("th", { scope: "row" }, tag.element),
    h("td", {}, outcome(standing)),
    h("td", {}, String(standing.mistakes)),
  );
}

/** @param {Result} result @param {Room} room */
function solutionCards({ end, grids }, room) {
  const { solutions, sudokus = [] } = end;
  const left = end.standings.find(({ player_id }) => player_id === room.myId)?.cells_left;
  const missed = (/** @type {number} */ index) =>
    solutions[index].filter((value, cell) => value !== grids[index]?.[cell]).length;
  // This page's copy is behind if others, or another device, played on while it was away.
  const isCopyRight = left === solutions.reduce((sum, _, index) => sum + missed(index), 0);
  return solutions.map((solution, index) => {
    const legend = isCopyRight ? missed(index) > 0 && words.legend : left && words.unmarked(left);
    return card(
      solutions.length > 1 ? words.solutionOf(index + 1) : words.solution,
      "",
      solutionGrid(solution, sudokus[index], isCopyRight ? grids[index] : solution),
      legend ? h("p", { class: "hint" }, legend) : null,
      ...aboutPuzzle(sudokus[index]),
    );
  });
}

/** @param {Wire.Sudoku | undefined} sudoku */
function aboutPuzzle(sudoku) {
  if (!sudoku || !(needsRulesPanel(sudoku) || sudoku.title || sudoku.author)) return [];
  return [h("h3", {}, puzzleSummary(termsOf(sudoku))), rulesPanel(sudoku)];
}

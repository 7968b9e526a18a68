import { BASE_PATH, PUBLIC_URL } from "../../addresses.js";
import { byProgress } from "../../model/ranking.js";
import { texts } from "../../texts.js";
import { h, keyedList, setAttributes, setSentence, setText, setVariables } from "../dom.js";
import { gameSummary, gameTime, secondsLeft, termsOfDealt } from "../format.js";
import { beyondLeaders, liveOutcome } from "../game/standings.js";
import { qrCode } from "../parts/room-link.js";
import { headline, outcome } from "../parts/outcome.js";
import { colourOf, markIfBot } from "../parts/player.js";
import { medallists, overallFigure, podium, tournamentTitle } from "../parts/tournament.js";

/** @import { Room } from "../../model/room.js" */
/** @import { Session } from "../../net/session.js" */
/** @typedef {{id: number, name: string, bot?: boolean, rank?: number, share: number, figure: string}} Leader */

const LEADERS_SHOWN = 8;
const NAMES_SHOWN = 21;

/**
 * The view for a projector shows how to join, then the clock and the leaders. It never draws a
 * grid.
 *  @param {Session} session  @param {Room} room
 */
export function projectorScreen(session, room) {
  const [title, summary, more] = [h("h1"), h("p", { class: "lead" }), h("p", { class: "lead" })];
  const names = h("ul", { class: "arrivals" });
  const steps = h("div");
  const board = h("ol", { class: "leaders" });
  const showNames = keyedList(
    names,
    (/** @type {Wire.Player} */ player) => player.player_id,
    arrival,
  );
  const showLeaders = keyedList(
    board,
    (/** @type {Leader} */ leader) => leader.id,
    () => leaderRow(room),
  );
  const address = new URL(PUBLIC_URL).host + BASE_PATH;
  const invitation = h(
    "div",
    { class: "invitation" },
    qrCode(room.code),
    h("p", { class: "lead" }, ...texts.projector.joinAt(h("strong", {}, address))),
    h("p", { class: "code" }, room.code),
  );
  const element = h(
    "div",
    { class: "projector" },
    invitation,
    h("div", { class: "stage" }, title, summary, names, steps, board, more),
  );

  function tick() {
    const { game, result, startsAt, seated, total } = room;
    const overall = overallOf(room);
    if (game) setText(title, gameTime(game, session.clock));
    else if (startsAt)
      setText(title, secondsLeft(session.clock.until(startsAt)) || texts.countdown.go);
    else if (overall) setText(title, tournamentTitle(overall));
    else if (result) setText(title, headline(result.end, room.mode, room.myId));
    else if (total !== null) setText(title, texts.inRoom(total));
    else setText(title, seated.length ? texts.players(seated.length) : texts.projector.nobody);
  }

  function update() {
    const all = leadersOf(room);
    const arrivals = all.length ? [] : room.seated.slice(-NAMES_SHOWN);
    const overall = overallOf(room);
    const onPodium = overall?.state === "finished";
    steps.replaceChildren(onPodium ? podium(overall) : "");
    showLeaders(all.slice(onPodium ? medallists(overall).length : 0, shownOf(room)));
    showNames(arrivals);
    setText(more, leftOut(room, all.length > 0));
    setText(summary, overall ? "" : subtitle(room));
    setAttributes(element, {
      "data-phase": room.info.state,
      "data-ranked": all.length > 0,
      "data-overall": Boolean(overall),
    });
    tick();
  }

  return { element, update, tick };
}

/** @param {Room} room */
function subtitle({ game, result, info, nextGame }) {
  if (game?.paused) return texts.game.paused;
  const played =
    info.state === "waiting" && result?.end.sudokus?.length ? result.end.sudokus : null;
  return gameSummary(played ? { mode: info.mode, terms: termsOfDealt(played) } : nextGame);
}

/** How many the podium and the list below it account for. @param {Room} room */
function shownOf(room) {
  const overall = overallOf(room);
  return Math.max(LEADERS_SHOWN, overall?.state === "finished" ? medallists(overall).length : 0);
}

/**
 * The line below the leaders or, where there are none, below the names.
 *  @param {Room} room  @param {boolean} isRanked
 */
function leftOut(room, isRanked) {
  const { game, result, seated, total } = room;
  if (game?.blanks) return beyondLeaders(room, LEADERS_SHOWN);
  const ranked = overallOf(room)?.total ?? result?.end.total ?? result?.end.standings.length ?? 0;
  const count = isRanked
    ? ranked - shownOf(room)
    : (total ?? seated.length) - Math.min(seated.length, NAMES_SHOWN);
  return count > 0 ? texts.andMore(count) : "";
}

/** A tournament's standings, if it is between rounds or over. @param {Room} room */
function overallOf({ info, agenda: { tournament } }) {
  const isBetweenGames = info.state === "waiting" && tournament?.state !== "playing";
  return isBetweenGames && tournament?.standings.length ? tournament : null;
}

/** @param {Room} room @returns {Leader[]} */
function leadersOf(room) {
  const { game, result } = room;
  /** @type {(who: Wire.Named & {bot?: boolean, rank?: number}, figure: string, share?: number) => Leader} */
  const leader = ({ player_id, name, bot, rank }, figure, share = 0) => ({
    id: player_id,
    name,
    bot,
    rank,
    share,
    figure,
  });
  if (game?.blanks)
    return byProgress(room, game).map((each) =>
      leader(each.player, liveOutcome(each, game), each.share),
    );
  const overall = overallOf(room);
  if (overall) return overall.standings.map((each) => leader(each, overallFigure(overall, each)));
  if (!result || room.info.state !== "waiting") return [];
  return result.end.standings.map((each) => leader(each, outcome(each)));
}

function arrival() {
  const element = h("li", { dir: "auto" });
  return {
    element,
    /** @param {Wire.Player} player */
    update(player) {
      setText(element, player.name);
      setAttributes(element, { "data-colour": colourOf(player) });
    },
  };
}

/** @param {Room} room */
function leaderRow(room) {
  const [rank, name, figure] = [h("span", { class: "rank" }), h("bdi"), h("span")];
  const element = h("li", {}, rank, name, figure);
  return {
    element,
    /** @param {Leader} leader */
    update(leader) {
      setText(rank, leader.rank ?? "");
      setSentence(name, markIfBot(leader, leader.name));
      setText(figure, leader.figure);
      setVariables(element, { share: leader.share });
      setAttributes(element, { "data-colour": colourOf(room.players.get(leader.id)) });
    },
  };
}

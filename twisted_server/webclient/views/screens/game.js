import { Pen } from "../../model/pen.js";
import { standingRequest } from "../../net/standing-request.js";
import { h, setAttributes } from "../dom.js";
import { gameSummary } from "../format.js";
import { boardView } from "../game/board.js";
import { listenToKeys } from "../game/keys.js";
import { keypad } from "../game/keypad.js";
import { messageLine } from "../game/message.js";
import { scoreboard, sudokuTabs } from "../game/scoreboard.js";
import { soloPanel } from "../game/solo-panel.js";
import { standings } from "../game/standings.js";
import { attempt } from "../parts/notices.js";

/** @import { Game } from "../../model/game.js" */
/** @import { Room } from "../../model/room.js" */
/** @import { Session } from "../../net/session.js" */
/**
 * What every part of the game screen is given.
 * @typedef {{session: Session, room: Room, game: Game, pen: Pen, pass: () => void, lifetime: AbortSignal}} Table
 */

const CURSOR_GAP_MS = 150;

/** @param {Session} session @param {Room} room @param {Game} game @param {AbortSignal} lifetime */
export function gameScreen(session, room, game, lifetime) {
  const pen = new Pen(room, game, session.clock);
  const pass = () => void (game.mode.has_turns && attempt(session.ask({ type: "pass_turn" })));
  const table = { session, room, game, pen, pass, lifetime };
  const [score, message, tabs, pad] = [
    scoreboard(table),
    messageLine(table),
    sudokuTabs(table),
    keypad(table),
  ];
  const boards = game.puzzles.map((_, sudoku) => boardView(table, sudoku));
  const boardSpace = h("div", { class: "board-space" }, ...boards.map((board) => board.element));
  const rivals = game.mode.is_solo ? soloPanel(table, boards, boardSpace) : standings(table);
  const showCursor = standingRequest(session, CURSOR_GAP_MS, lifetime);
  const element = h(
    "div",
    { class: "game", "data-size": pen.puzzle.geometry.size },
    h("h1", { class: "unseen" }, gameSummary(room.info.mode, game.settings)),
    score.element,
    h("div", { class: "table" }, tabs.element, boardSpace),
    message.element,
    pad.element,
    rivals.element,
  );

  function update() {
    for (const part of [score, message, tabs, pad, rivals, ...boards]) part.update();
    if (game.isShared && room.amSeated)
      showCursor({ type: "cursor", sudoku: pen.sudoku, cell: pen.cell });
  }

  function tick() {
    score.update();
    message.update();
    setAttributes(element, { "data-obstacle": pen.obstacle });
  }

  // The player's own edits change the screen without a word from the server.
  for (const { changed } of game.puzzles) changed.listen(() => session.changed.emit(), lifetime);
  pen.moved.listen(() => {
    const boardHadFocus = document.activeElement?.closest(".board");
    update();
    if (boardHadFocus) boards[pen.sudoku].focus();
  }, lifetime);
  listenToKeys(table, () => boards[pen.sudoku].focus());
  return { element, update, tick };
}

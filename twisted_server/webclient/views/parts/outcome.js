import { texts } from "../../texts.js";
import { clockTime } from "../format.js";

/** @param {Wire.EndGame} end @param {ModeRecord} mode @param {number} myId */
export function headline({ reason, winner_id, standings }, mode, myId) {
  const words = texts.result;
  if (mode.is_solo && reason === "solved") return texts.solo.solved;
  const winner = standings.find(({ player_id }) => player_id === winner_id);
  if (winner) return winner.player_id === myId ? words.youWon : words.won(winner.name);
  if (reason !== "solved") return reason === "time_up" ? words.timeUp : words.stopped;
  if (mode.placings === "everyone") return words.together;
  // Once its only finisher is disqualified, a race has leaders who did not finish.
  const couldWin = mode.won_by !== "finishing" || standings[0]?.time_ms !== null;
  return couldWin && standings[1]?.rank === 1 ? words.tie : words.noWinner;
}

/**
 * A player's result in short: cells placed, cells left or the time.
 *  @param {Wire.Standing} standing
 */
export function outcome({ cells, time_ms, cells_left }) {
  if (cells !== undefined) return texts.game.cells(cells);
  return time_ms === null ? texts.game.left(cells_left) : clockTime(time_ms);
}

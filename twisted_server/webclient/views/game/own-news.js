/** What the message line says of finishes, of the player's own time, and of their team. */

import { texts } from "../../texts.js";
import { ownTeamSentence } from "../parts/team.js";

/** @import { Room } from "../../model/room.js" */
/** @import { GameContext } from "./context.js" */

const TOLD_FINISHERS = 3;

/** Why the player has nothing left to do, if so. @param {GameContext} context */
export function ending(context) {
  const { room, input } = context;
  if (room.me?.finished && !room.hasFurtherPuzzle) return { tone: "good", text: finish(context) };
  if (input.isOutOfTime) return { tone: "plain", text: texts.levels.timeUp };
  return undefined;
}

/** What is worth saying while nothing is amiss. @param {GameContext} context */
export function reminder(context) {
  const { room, game } = context;
  if (room.hasFurtherPuzzle) return { tone: "good", text: texts.levels.playingOn(finish(context)) };
  const text = game.cellsLeft === game.blanks && ownTeamSentence(game.teams, room);
  return text ? { tone: "plain", text } : undefined;
}

/** @param {Wire.PlayerFinished} finished @param {Room} room */
export function rivalsFinish({ player_id, rank }, { game, players, myId }) {
  if (rank > TOLD_FINISHERS || player_id === myId) return undefined;
  if (!game?.teams) {
    const rival = players.get(player_id);
    return rival && texts.game.rivalFinished(rival.name);
  }
  // The message comes for each member, and is told once.
  const team = game.teams.teams.find(({ player_ids }) => player_ids[0] === player_id)?.team;
  return team && team !== game.teams.own ? texts.teams.rivalFinished(team) : undefined;
}

/** @param {GameContext} context */
function finish({ room, game }) {
  const rank = room.me?.rank;
  if (game.mode.placings !== "team") return texts.game.finished(rank);
  return texts.teams.finished(rank ? texts.ordinal(rank) : undefined);
}

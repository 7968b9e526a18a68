/** @import { Room } from "./room.js" */
/** @typedef {"unsaved" | "match" | null} Stake */

/** What the player would lose by leaving now. @param {Room | null} room @returns {Stake} */
export function stakeIn(room) {
  if (!room?.game || !room.amSeated || room.me?.finished) return null;
  if (!room.mode.is_solo) return "match";
  return room.game.unsaved ? "unsaved" : null;
}

import { texts } from "../../texts.js";
import { confirm } from "../parts/dialog.js";

/** @import { App } from "../../app.js" */
/** @import { Person } from "../../net/people.js" */

const words = texts.groups;

/** Asks first only if a game is under way, or moves have not been sent. @param {App} app */
export async function signOut(app) {
  const { token, playerId } = app.people.current;
  const waiting = app.moves.store.countOf(playerId);
  const isPlaying = app.session.room?.leaveRisk === "match";
  const isOnTheirWay = isPlaying && app.session.isOnline;
  if (waiting && !isOnTheirWay) {
    if (!(await confirm(...words.doneWithMoves(waiting)))) return;
  } else if (isPlaying && !(await confirm(...words.doneInGame))) return;
  if (app.people.current.token === token) app.signOut();
}

/** What to say of a member who has gone with moves unsent, or "". @param {App} app @param {Person} [member] */
export function movesLeftBy(app, member) {
  const count = member?.membership ? app.moves.store.countOf(member.playerId) : 0;
  return member && count ? words.movesWait(member.name, count) : "";
}

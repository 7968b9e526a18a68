import { isForgottenOnLeaving } from "../../net/people.js";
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
    const [title, body, action] = words.doneWithMoves(waiting);
    if (!(await confirm(title, withLimit(body, app.people.current), action))) return;
  } else if (isPlaying && !(await confirm(...words.doneInGame))) return;
  if (app.people.current.token === token) app.signOut();
}

/**
 * What to say of a member who has gone with moves unsent, or "".
 * @param {App} app @param {Person} [member] @param {boolean} [mayName] The group shows its names.
 */
export function movesLeftBy(app, member, mayName) {
  const count = member?.membership ? app.moves.store.countOf(member.playerId) : 0;
  if (!member || !count) return "";
  return withLimit(
    mayName ? words.movesWait(member.name, count) : words.someMovesWait(count),
    member,
  );
}

/** @param {string} text About a member's waiting moves. @param {Person} member */
const withLimit = (text, member) => (isForgottenOnLeaving(member) ? words.forADay(text) : text);

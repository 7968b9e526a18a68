import { texts } from "../../texts.js";
import { button, h, setAttributes, setText } from "../dom.js";
import { attempt } from "../parts/notices.js";

/** @import { Room } from "../../model/room.js" */
/** @import { Session } from "../../net/session.js" */

/**
 * The master sees the start button, and everyone else sees whom they are waiting for.
 *  @param {Session} session  @param {Room} room  @param {string} label
 */
export function startControls(session, room, label) {
  if (room.info.duel) return duelControls(session, room);
  const start = button(
    "button primary large",
    () => attempt(session.ask({ type: "start" })),
    label,
  );
  const waiting = h("p", { class: "waiting" });
  return {
    element: h("div", { class: "start-controls" }, start, waiting),
    update() {
      setText(waiting, awaited(room));
      waiting.hidden = !waiting.textContent;
      start.hidden = !room.amMaster || !waiting.hidden;
    },
  };
}

/**
 * Whom the start is waiting for, if anyone. A planned game waits only for its time.
 * @param {Room} room
 */
function awaited({ amMaster, master, seated, isCut, mode, agenda }) {
  const words = texts.lobby;
  if (!master) return agenda.upcoming ? "" : words.waitingForHost;
  if (!amMaster) return words.waitingFor(master.name);
  return seated.length || isCut || !mode.has_puzzles ? "" : words.nobodySeated;
}

/**
 * A duel's score, and who is ready. Either side may start.
 *  @param {Session} session  @param {Room} room
 */
function duelControls(session, room) {
  const words = texts.duel;
  const score = h("p", { class: "duel-score" });
  const start = button("button primary large", () => attempt(session.ask({ type: "start" })));
  const readiness = h("p", { class: "waiting" });
  const status = h("div", { role: "status" }, readiness);
  return {
    element: h("div", { class: "start-controls" }, score, status, start),
    update() {
      const [mine, theirs] = [true, false].map((isMe) =>
        room.info.duel?.find(({ player_id }) => (player_id === room.myId) === isMe),
      );
      if (!mine || !theirs) return;
      const rival = room.players.get(theirs.player_id);
      const name = rival?.name ?? nameOfAbsent(session, room, theirs.player_id);
      setText(score, words.score(mine.wins, theirs.wins, name));
      setText(start, room.result ? texts.result.rematch : words.ready);
      start.hidden = mine.ready;
      const news = rival?.connected ? theirs.ready && words.isReady(name) : words.absent(name);
      setText(
        readiness,
        mine.ready && rival?.connected ? texts.invitations.waitingFor(name) : news || "",
      );
      readiness.hidden = !readiness.textContent;
      setAttributes(status, { "data-silent": readiness.hidden });
    },
  };
}

/** @param {Session} session @param {Room} room @param {number} playerId */
function nameOfAbsent({ social }, room, playerId) {
  const parties = [...social.invitations.values()].flatMap((each) => [each.sender, each.receiver]);
  const known = [...(room.result?.end.standings ?? []), ...social.contacts, ...parties];
  return known.find((each) => each?.player_id === playerId)?.name ?? texts.duel.rival;
}

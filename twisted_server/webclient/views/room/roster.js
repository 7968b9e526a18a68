import { range } from "../../model/geometry.js";
import { texts } from "../../texts.js";
import {
  button,
  card,
  h,
  keyedList,
  options,
  rapidButton,
  setAttributes,
  setText,
} from "../dom.js";
import { befriendButton } from "../social/befriend.js";
import { confirm } from "../parts/dialog.js";
import { icon } from "../parts/icons.js";
import { attempt, toast } from "../parts/notices.js";
import { nameTag } from "../parts/player.js";

/** @import { Room } from "../../model/room.js" */
/** @import { Session } from "../../net/session.js" */

/** @param {Session} session @param {Room} room */
export function rosterCard(session, room) {
  const { parts, update } = rosterControls(session, room);
  return { element: card(texts.lobby.players, "people", ...parts), update };
}

/**
 * Who is in the room, and the master's controls over that.
 *  @param {Session} session  @param {Room} room
 */
export function rosterControls(session, room) {
  const words = texts.lobby;
  const count = h("p", { class: "count" });
  const cut = h("p", { class: "hint" });
  const [seated, watching] = [words.players, words.spectators].map((label) => {
    const element = h("ul", { class: "roster", tabindex: 0, "aria-label": label });
    const keyOf = (/** @type {Wire.Player} */ player) => player.player_id;
    return { element, show: keyedList(element, keyOf, (first) => playerRow(session, room, first)) };
  });
  const spectators = h("div", {}, h("h3", {}, words.spectators), watching.element);
  const skill = h("select", { "aria-label": words.skill }, ...options(texts.skills, "casual"));
  const chosenSkill = () => /** @type {Wire.Client.AddBot["skill"]} */ (skill.value);
  const addBot = () => attempt(session.ask({ type: "add_bot", skill: chosenSkill() }));
  const bots = h("div", { class: "joined" }, rapidButton("button", addBot, words.addBot), skill);
  const lock = button("button", () =>
    attempt(session.ask({ type: "lock_room", locked: !room.info.locked })),
  );
  const seat = button("button", () => toggleSeat(session, room));
  const locked = h("p", { class: "hint" }, words.locked);
  const actions = h("div", { class: "actions" }, bots, lock, seat);

  return {
    parts: [count, cut, seated.element, spectators, actions, locked],
    update() {
      const { total, info } = room;
      setText(
        count,
        total === null ? words.seats(room.seated.length, info.settings.seats) : texts.inRoom(total),
      );
      setText(cut, words.cut(room.seated.length + room.spectators.length));
      cut.hidden = !room.isCut;
      seated.show(room.seated);
      watching.show(room.spectators);
      spectators.hidden = !room.spectators.length;
      bots.hidden = !room.amMaster || !room.mode.has_puzzles || info.state !== "waiting";
      seat.hidden = info.state !== "waiting";
      lock.hidden = !room.amMaster;
      setText(lock, room.info.locked ? words.unlock : words.lock);
      locked.hidden = !room.info.locked;
      setText(seat, room.amSeated ? words.stand : words.sit);
    },
  };
}

/** @param {Session} session @param {Room} room */
export function toggleSeat(session, room) {
  if (room.isCut && !room.amSeated) return attempt(takeAnySeat(session, room));
  const taken = new Set(room.seated.map(({ seat }) => seat));
  const seat = room.amSeated
    ? null
    : range(room.info.settings.seats).find((each) => !taken.has(each));
  if (seat === undefined) return toast(texts.refusals.room_full);
  return attempt(session.ask({ type: "take_seat", seat }));
}

/**
 * In a big room the client cannot see which seats are free. Joining again takes the lowest.
 * @param {Session} session @param {Room} room
 */
async function takeAnySeat(session, room) {
  await session.ask({ type: "join_room", room: room.code, spectate: false });
  // The server lets a player who may not sit join as a spectator, and sends no error.
  if (!room.amSeated)
    toast(texts.refusals[room.info.locked ? "room_locked" : "closed_to_latecomers"]);
}

/** @param {Session} session @param {Room} room @param {Wire.Player} shown */
function playerRow(session, room, shown) {
  const befriend = befriendButton(session, shown);
  const tag = nameTag(room.myId);
  const ping = h("small", { class: "ping" });
  const remove = button("icon-button", kick, icon("cross"));

  async function kick() {
    const { lobby } = texts;
    const { bot, name, player_id } = shown;
    if (bot || (await confirm(lobby.remove(name), lobby.removeBody, lobby.removeConfirm))) {
      await attempt(session.ask({ type: "kick", player_id }));
    }
  }

  return {
    element: h("li", {}, tag.element, ping, befriend.element, remove),
    /** @param {Wire.Player} player */
    update(player) {
      shown = player;
      befriend.update(player);
      tag.update(player, player === room.master && texts.lobby.master);
      setText(ping, player.ping_ms === null ? "" : texts.lobby.ping(player.ping_ms));
      const hidden = !room.amMaster || player === room.me;
      setAttributes(remove, { hidden, "aria-label": texts.lobby.remove(player.name) });
    },
  };
}

import { texts } from "../../texts.js";
import { toast } from "../parts/notices.js";

/** @import { App } from "../../app.js" */
/** @import { Room } from "../../model/room.js" */
/** @typedef {{room: Room, masterId: number | null, players: Map<number, Wire.Player>}} Told */

/** A reload is over by then, and is not worth a word. */
const SETTLE_MS = 2000;
/** Among more than these, people come and go all the time, and only the master's going is told. */
const SMALL_ROOM = 8;
const words = texts.news;

/**
 * Says who has left or come back, who is master now, and what the host has done to this player.
 * It compares the room with what was last told, so it also covers a time without a connection.
 * @param {App} app
 */
export function tellRoomNews({ session, stored }) {
  /** @type {Told | null} */
  let told = null;
  let timer = 0;
  let nickname = "";

  function tell() {
    timer = 0;
    const { room, isOnline } = session;
    if (!isOnline || !room) return;
    if (told?.room === room) changesSince(told).forEach(toast);
    told = copyOf(room);
  }

  session.received.listen((message) => {
    const { room } = session;
    if (session.people.isProjector) return;
    if (message.type === "renamed")
      toast(message.name_locked ? words.renamed(message.name) : words.nameFreed);
    if (message.type === "room_name" && message.name !== nickname) {
      nickname = message.name;
      toast(texts.groups.calledHere(nickname));
    }
    if (message.type === "result_changed") {
      const isOut = (message.disqualified ?? []).includes(session.social.myId);
      if (stored.noteDisqualification(message.match_id, isOut)) toast(texts.result.disqualified);
    }
    if (!room?.me || !["room", "player_join", "player_leave", "player_gone"].includes(message.type))
      return;
    if (told?.room !== room) told = copyOf(room);
    // Neither an arrival nor a new name is news, but a leaving that follows at once needs them.
    for (const player of message.type === "player_join" ? message.players : []) {
      const { connected } = told.players.get(player.player_id) ?? player;
      told.players.set(player.player_id, { ...player, connected });
    }
    timer ||= setTimeout(tell, SETTLE_MS);
  });
}

/** @param {Room} room @returns {Told} */
function copyOf(room) {
  const players = new Map([...room.players].map(([id, player]) => [id, { ...player }]));
  return { room, masterId: room.info.master_id, players };
}

/** @param {Told} told */
function changesSince({ room, masterId, players }) {
  const rivals = [...players.values()].filter(({ seat, bot }) => seat !== null && !bot);
  const master = players.get(masterId ?? 0);
  const watched = new Set([
    ...(master ? [master] : []),
    ...(rivals.length <= SMALL_ROOM ? rivals : []),
  ]);
  const news = [...watched].flatMap(({ player_id, name, connected }) => {
    const now = room.players.get(player_id);
    if (!now) return [words.left(name)];
    if (now.connected === connected) return [];
    return [now.connected ? words.back(now.name) : words.away(now.name)];
  });
  if (room.master && room.info.master_id !== masterId && !room.info.duel)
    news.push(room.amMaster ? words.youAreMaster : words.master(room.master.name));
  return news;
}

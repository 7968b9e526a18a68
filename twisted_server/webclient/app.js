import { Courier } from "./net/courier.js";
import { Remembered } from "./net/memory.js";
import { Session } from "./net/session.js";
import { roomPath, routeOf } from "./routes.js";
import { texts } from "./texts.js";

/** @import { Result } from "./model/room.js" */
/** @import { Identity } from "./net/session.js" */

/** @type {{code: string, result: Result | null}} */
const NO_RESULT = { code: "", result: null };
const QUICK_RIVALS = ["beginner", "beginner", "casual"];

/** Where the player is and what they can set off from there. It draws nothing. */
export class App {
  route = routeOf(location.pathname);
  session = new Session(identityFor(this.route.page));
  /** True while a room is being made, so that a second tap does not make another. */
  settingUp = false;
  /** The room that the player has not left, so that home can lead back to it. */
  lastRoom = new Remembered("localStorage", "room", "");
  /** The server sends a result once, and a reload should not lose it. */
  #lastResult = new Remembered("sessionStorage", "result", NO_RESULT);
  #dismissedMatch = new Remembered("sessionStorage", "dismissed", 0);

  start() {
    if (this.route.page === "projector") this.session.changed.listen(() => this.#declineMastery());
    else new Courier(this.session);
    this.session.received.listen((message) => this.#remember(message));
    addEventListener("popstate", () => this.#arrive());
    this.#arrive();
  }

  get name() {
    return this.session.identity.value.name;
  }

  set name(name) {
    this.session.identity.value = { ...this.session.identity.value, name };
  }

  /** The last game's result, until the player puts it away. */
  get result() {
    const result = this.session.room?.result;
    return result && result.end.match_id !== this.#dismissedMatch.value ? result : null;
  }

  dismissResult() {
    this.#dismissedMatch.value = this.result?.end.match_id ?? 0;
    this.session.changed.emit();
  }

  /** @param {string} path */
  go(path) {
    history.pushState(null, "", path);
    this.#arrive();
  }

  /** Enter the room that the address names. @param {boolean} [spectate] */
  enter(spectate) {
    const { route } = this;
    if (route.page === "home") return this.session.close();
    void this.session.open(route.code, route.page === "projector" || spectate).then(() => {
      const isGone = this.session.trouble?.code === "no_such_room";
      if (isGone && this.lastRoom.value === route.code) this.lastRoom.value = "";
    });
  }

  /** @param {Wire.Mode} mode */
  createRoom(mode) {
    return this.#setUp(() => this.session.ask("create_room", { mode }));
  }

  /** A race that waits for its one person, however quick the bots are. @param {string} difficulty */
  playBots(difficulty) {
    const { session } = this;
    return this.#setUp(async () => {
      const settings = { difficulty, end_on: "all", duration_s: null };
      await session.ask("create_room", { mode: "race", settings });
      // A server that has no bot to spare still has a puzzle.
      await Promise.allSettled(QUICK_RIVALS.map((skill) => session.ask("add_bot", { skill })));
      await session.ask("start");
    });
  }

  /** @param {() => Promise<void>} makeRoom */
  async #setUp(makeRoom) {
    const { session } = this;
    if (!(await session.open(null))) return;
    this.settingUp = true;
    try {
      await makeRoom();
    } finally {
      this.settingUp = false;
      if (session.room) history.pushState(null, "", roomPath(session.room.code));
      this.route = routeOf(location.pathname);
      session.changed.emit();
    }
  }

  #arrive() {
    if (this.session.room) {
      this.lastRoom.value = "";
      this.#lastResult.value = NO_RESULT;
    }
    this.session.quit();
    this.route = routeOf(location.pathname);
    if (this.name) this.enter();
  }

  /** The last one in a room is its master. A projector steps out and in, to hand that to a person. */
  #declineMastery() {
    const { room, isOnline } = this.session;
    if (!isOnline || !room?.amMaster || room.info.locked) return;
    if (![...room.players.values()].some(({ bot, connected }) => connected && !bot)) return;
    this.session.quit();
    this.enter();
  }

  /** @param {Wire.Message} message */
  #remember({ type }) {
    const { room } = this.session;
    if (type === "start_game") this.#lastResult.value = NO_RESULT;
    if (!room || (type !== "room" && type !== "end_game")) return;
    if (this.route.page !== "projector") this.lastRoom.value = room.code;
    const last = this.#lastResult.value;
    if (last.code === room.code) room.result ??= last.result;
    if (type === "end_game") this.#lastResult.value = { code: room.code, result: room.result };
  }
}

/**
 * A projector is somebody else, so that it never takes over the tab in which its host plays.
 * @param {string} page @returns {Remembered<Identity>}
 */
function identityFor(page) {
  /** @type {Identity} */
  const stranger = page === "projector" ? { name: texts.projector.name, bot: true } : { name: "" };
  return page === "projector"
    ? new Remembered("sessionStorage", "projector", stranger)
    : new Remembered("localStorage", "player", stranger);
}

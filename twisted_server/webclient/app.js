import { Courier } from "./net/courier.js";
import { Remembered } from "./net/memory.js";
import { Session } from "./net/session.js";
import { Tabs } from "./net/tabs.js";
import { roomPath, routeOf } from "./routes.js";
import { texts } from "./texts.js";

/** @import { Result } from "./model/room.js" */
/** @import { Identity } from "./net/session.js" */
/** @import { Holder } from "./net/tabs.js" */

/** @type {{code: string, result: Result | null}} */
const NO_RESULT = { code: "", result: null };
const QUICK_RIVALS = /** @type {const} */ (["beginner", "beginner", "casual"]);
const DUELS_REMEMBERED = 40;

/** Where the player is and what they can set off from there. It draws nothing. */
export class App {
  route = routeOf(location.pathname);
  session = new Session(identityFor(this.route.page));
  /** A projector has an identity of its own, and so no quarrel with other tabs. */
  tabs = this.route.page === "projector" ? null : new Tabs(this.session);
  /** True once another tab or device is known to hold the identity. */
  isElsewhere = false;
  /** True while a room is being made, so that a second tap does not make another. */
  settingUp = false;
  /** The room that the player has not left, so that home can lead back to it. */
  lastRoom = new Remembered("localStorage", "room", "");
  /** The server sends a result once, and a reload should not lose it. */
  #lastResult = new Remembered("sessionStorage", "result", NO_RESULT);
  #dismissedMatch = new Remembered("sessionStorage", "dismissed", 0);
  /** So that a link can be known for the player's own without a login. */
  #playerId = new Remembered("localStorage", "player-id", 0);
  /** The server goes on telling of an accepted invitation after its duel has been played. */
  #pastDuels = new Remembered("localStorage", "duels", /** @type {string[]} */ ([]));
  #nameOnServer = "";

  start() {
    if (this.route.page === "projector") this.session.changed.listen(() => this.#declineMastery());
    else new Courier(this.session);
    this.session.received.listen((message) => this.#remember(message));
    this.session.received.listen(({ type }) => type === "room" && this.#followRoom());
    this.session.changed.listen(() => this.#giveWay());
    for (const type of ["storage", "visibilitychange"])
      addEventListener(type, () => this.#giveWay());
    this.tabs?.vacated.listen(() => this.#bePresent());
    addEventListener("popstate", () => this.#stepBack());
    this.#arrive();
  }

  get name() {
    return this.session.identity.value.name;
  }

  set name(name) {
    this.session.identity.value = { ...this.session.identity.value, name };
  }

  get isKnown() {
    return Boolean(this.session.identity.value.token && this.name);
  }

  /** @param {Wire.Named} player */
  isMe({ player_id }) {
    return this.isKnown && player_id === this.#playerId.value;
  }

  /** The invitations that were accepted while their sender, this player, could not come. */
  get waitingDuels() {
    const accepted = this.session.circle.sent("open");
    return accepted.filter(({ room }) => room && !this.#pastDuels.value.includes(room));
  }

  /** @param {string} code */
  forgetDuel(code) {
    const others = this.#pastDuels.value.filter((other) => other !== code);
    this.#pastDuels.value = [code, ...others].slice(0, DUELS_REMEMBERED);
    this.session.changed.emit();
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
    if (route.page === "home" || route.page === "link") {
      this.session.close();
      return void this.#bePresent();
    }
    void this.session.open(route.code, route.page === "projector" || spectate).then(() => {
      const isGone = this.session.trouble?.code === "no_such_room";
      if (isGone && this.lastRoom.value === route.code) this.lastRoom.value = "";
    });
  }

  /** Go on wherever the other tab was, which may no longer be this page's room. */
  takeBack() {
    if (this.route.page === "room") void this.session.open(undefined);
    else this.enter();
  }

  /** Be logged in under the present name, even if that takes over another tab. */
  async connect() {
    const { session } = this;
    return (session.isOnline && this.name === this.#nameOnServer) || session.open(null);
  }

  /**
   * Do what a link asks. A game in another tab is taken along, so that the server does not settle it.
   * @param {Holder | null | undefined} holder @param {() => Promise<void>} request
   */
  async takeOver(holder, request) {
    await this.#setUp(request, () => this.session.open(holder?.room ?? null));
    if (this.session.isOnline && !this.session.room) this.#showAddress("/");
  }

  /** Become the player whose device link this is. @param {string} link */
  async adopt(link) {
    if (!(await this.session.openAs(link))) return;
    this.lastRoom.value = "";
    for (const { room } of this.waitingDuels) this.forgetDuel(String(room));
    this.#showAddress("/");
  }

  /** @param {Wire.Client.Settings} settings */
  playSolo(settings) {
    return this.#setUp(async () => {
      await this.session.ask({ type: "create_room", mode: "solo", settings });
      await this.session.ask({ type: "start" });
    });
  }

  /** @param {number} saveId */
  resume(saveId) {
    return this.#setUp(() => this.session.ask({ type: "load_game", save_id: saveId }));
  }

  /** @param {Wire.Mode} mode */
  createRoom(mode) {
    return this.#setUp(() => this.session.ask({ type: "create_room", mode }));
  }

  /** A race that waits for its one person, however quick the bots are. @param {Wire.Difficulty} difficulty */
  playBots(difficulty) {
    const { session } = this;
    return this.#setUp(async () => {
      /** @type {Wire.Client.Settings} */
      const settings = { difficulty, end_on: "all", duration_s: null };
      await session.ask({ type: "create_room", mode: "race", settings });
      // A server that has no bot to spare still has a puzzle.
      await Promise.allSettled(
        QUICK_RIVALS.map((skill) => session.ask({ type: "add_bot", skill })),
      );
      await session.ask({ type: "start" });
    });
  }

  /** @param {() => Promise<void>} makeRoom */
  async #setUp(makeRoom, logIn = () => this.connect()) {
    if (this.settingUp) return;
    this.settingUp = true;
    try {
      if (await logIn()) await makeRoom();
    } finally {
      this.settingUp = false;
      this.#followRoom();
      this.session.changed.emit();
    }
  }

  /** The address follows the room, also when the server moves the player into a duel unasked. */
  #followRoom() {
    const { route, session } = this;
    if (!session.room || this.settingUp || route.page === "projector") return;
    const { code } = session.room;
    if (route.page !== "room" || route.code.toUpperCase() !== code.toUpperCase())
      this.#showAddress(roomPath(code));
  }

  /** Back leads only to home: not into a room that was quit, nor to a link's secret. @param {string} path */
  #showAddress(path) {
    history[this.route.page === "home" ? "pushState" : "replaceState"](null, "", path);
    this.route = routeOf(path);
    this.session.changed.emit();
  }

  /** At home a known player is online for their contacts, unless another tab is. */
  async #bePresent() {
    const { session } = this;
    const isIdle = () => this.route.page === "home" && session.status === "idle" && this.isKnown;
    if (!isIdle()) return;
    this.isElsewhere = Boolean(await this.tabs?.holder());
    if (isIdle() && !this.isElsewhere) void session.open(null);
    else session.changed.emit();
  }

  /** At home there is no seat to lose, so being replaced is no trouble, and no cause to log in again. */
  #giveWay() {
    const isReplaced = this.session.trouble?.code === "replaced" || this.tabs?.isOvertaken;
    if (this.route.page !== "home" || !isReplaced) return;
    this.isElsewhere = true;
    this.session.close();
  }

  /** Back is one swipe on a phone and asks nothing, so it must not give up a seat in a game. */
  #stepBack() {
    const { room } = this.session;
    if (room?.game && room.amSeated && !room.mode.is_solo) this.session.close();
    this.#arrive();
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

  /** @param {Wire.ServerMessage} message */
  #remember({ type }) {
    const { room, circle } = this.session;
    if (type === "connection_info" && this.route.page !== "projector") {
      this.#playerId.value = circle.myId;
      this.#nameOnServer = this.name;
    }
    if (type === "room" && room?.info.duel) this.forgetDuel(room.code);
    if (type === "start_game") this.#lastResult.value = NO_RESULT;
    if (!room || (type !== "room" && type !== "end_game")) return;
    // A solo game is found again among the saves.
    if (this.route.page !== "projector") this.lastRoom.value = room.mode.is_solo ? "" : room.code;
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

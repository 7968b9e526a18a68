import { MoveQueue } from "./net/move-queue.js";
import { StoredValue } from "./net/stored-value.js";
import { Session } from "./net/session.js";
import { Tabs } from "./net/tabs.js";
import { roomPath, routeOf } from "./routes.js";
import { StoredState } from "./stored-state.js";
import { texts } from "./texts.js";

/** @import { Identity } from "./net/session.js" */
/** @import { ActiveTab } from "./net/tabs.js" */

const QUICK_RIVALS = /** @type {const} */ (["beginner", "beginner", "casual"]);

/** Keeps the address and the session in step, and enters or creates rooms. It draws nothing. */
export class App {
  route = routeOf(location.pathname);
  session = new Session(identityFor(this.route.page));
  stored = new StoredState(this.session, this.route.page === "projector");
  /** A projector has an identity of its own, so it does not compete with the other tabs. */
  tabs = this.route.page === "projector" ? null : new Tabs(this.session);
  /** True once another tab or device is known to hold the identity. */
  isElsewhere = false;
  /** True while a room is being made, so that a second tap does not make another. */
  settingUp = false;
  #nameOnServer = "";

  start() {
    if (this.route.page === "projector") this.session.changed.listen(() => this.#handOverMaster());
    else new MoveQueue(this.session);
    this.session.received.listen(({ type }) => {
      if (type === "connection_info") this.#nameOnServer = this.name;
      if (type === "room") this.#followRoom();
    });
    this.session.changed.listen(() => this.#yieldToOtherTab());
    for (const type of ["storage", "visibilitychange"])
      addEventListener(type, () => this.#yieldToOtherTab());
    this.tabs?.activeTabClosed.listen(() => this.#logInAtHome());
    addEventListener("popstate", () => this.#onBackButton());
    this.#followAddress();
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
    return this.isKnown && player_id === this.stored.playerId.value;
  }

  /** @param {string} path */
  go(path) {
    history.pushState(null, "", path);
    this.#followAddress();
  }

  /** Enter the room that the address names. @param {boolean} [spectate] */
  enter(spectate) {
    const { route } = this;
    if (route.page === "home" || route.page === "link") {
      this.session.close();
      return void this.#logInAtHome();
    }
    void this.session.open(route.code, route.page === "projector" || spectate).then(() => {
      const isGone = this.session.trouble?.code === "no_such_room";
      if (isGone && this.stored.lastRoom.value === route.code) this.stored.lastRoom.value = "";
    });
  }

  /** Take the identity back from another tab, in whichever room that tab had moved to. */
  takeBack() {
    if (this.route.page === "room") void this.session.open(undefined);
    else this.enter();
  }

  /** Make sure of a login under the current name, even if that disconnects another tab. */
  async connect() {
    const { session } = this;
    return (session.isOnline && this.name === this.#nameOnServer) || session.open(null);
  }

  /**
   * Make the request of a link. If another tab is in a room, this logs in to that room first,
   * because the server would otherwise treat its game as left.
   * @param {ActiveTab | null | undefined} activeTab @param {() => Promise<void>} request
   */
  async takeOver(activeTab, request) {
    await this.#setUp(request, () => this.session.open(activeTab?.room ?? null));
    if (this.session.isOnline && !this.session.room) this.#showAddress("/");
  }

  /** Become the player whose device link this is. @param {string} link */
  async useDeviceLink(link) {
    if (!(await this.session.openAs(link))) return;
    this.stored.lastRoom.value = "";
    for (const { room } of this.stored.waitingDuels) this.stored.forgetDuel(String(room));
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

  /**
   * Start a race against bots. It goes on until the player has finished too.
   *  @param {Wire.Difficulty} difficulty
   */
  playBots(difficulty) {
    const { session } = this;
    return this.#setUp(async () => {
      /** @type {Wire.Client.Settings} */
      const settings = { difficulty, end_on: "all", duration_s: null };
      await session.ask({ type: "create_room", mode: "race", settings });
      // If the server refuses the bots, the player can still play alone.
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

  /**
   * Only the start page stays in the history. The Back button must not lead into a room that the
   * player has quit, nor to the secret in a link.
   * @param {string} path
   */
  #showAddress(path) {
    history[this.route.page === "home" ? "pushState" : "replaceState"](null, "", path);
    this.route = routeOf(path);
    this.session.changed.emit();
  }

  /** The start page logs a known player in, so that contacts see them, unless another tab has. */
  async #logInAtHome() {
    const { session } = this;
    const isIdle = () => this.route.page === "home" && session.status === "idle" && this.isKnown;
    if (!isIdle()) return;
    this.isElsewhere = Boolean(await this.tabs?.activeTab());
    if (isIdle() && !this.isElsewhere) void session.open(null);
    else session.changed.emit();
  }

  /**
   * On the start page there is no seat to lose, so a replaced tab goes offline without an error.
   */
  #yieldToOtherTab() {
    const isReplaced = this.session.trouble?.code === "replaced" || this.tabs?.isReplaced;
    if (this.route.page !== "home" || !isReplaced) return;
    this.isElsewhere = true;
    this.session.close();
  }

  /** On a phone, Back is one careless swipe, so it disconnects from a game but keeps the seat. */
  #onBackButton() {
    const { room } = this.session;
    if (room?.game && room.amSeated && !room.mode.is_solo) this.session.close();
    this.#followAddress();
  }

  #followAddress() {
    if (this.session.room) this.stored.forgetRoom();
    this.session.quit();
    this.route = routeOf(location.pathname);
    if (this.name) this.enter();
  }

  /**
   * A projector that was left alone has become master. It re-enters, so that a person takes over.
   */
  #handOverMaster() {
    const { room, isOnline } = this.session;
    if (!isOnline || !room?.amMaster || room.info.locked) return;
    if (![...room.players.values()].some(({ bot, connected }) => connected && !bot)) return;
    this.session.quit();
    this.enter();
  }
}

/**
 * A projector logs in as a separate player, so that it never disconnects its host's own tab.
 * @param {string} page @returns {StoredValue<Identity>}
 */
function identityFor(page) {
  /** @type {Identity} */
  const stranger = page === "projector" ? { name: texts.projector.name, bot: true } : { name: "" };
  return page === "projector"
    ? new StoredValue("sessionStorage", "projector", stranger)
    : new StoredValue("localStorage", "player", stranger);
}

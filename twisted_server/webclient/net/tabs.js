import { BASE_PATH } from "../addresses.js";
import { Signal } from "../model/signal.js";
import { StoredValue } from "./stored-value.js";

/** @import { LeaveRisk } from "../model/room.js" */
/** @import { Session } from "./session.js" */
/**
 * What the tab that is logged in tells the others. That tab may be of an older release, so the
 * names of these fields must not change.
 * @typedef {{room: string | null, stake: LeaveRisk}} ActiveTab
 */

const ANSWER_MS = 200;
/**
 * If storage says that a tab is logged in, that tab may only be slow, so it gets longer to answer.
 */
const SLOW_ANSWER_MS = 2000;
/** A tab that seems to have closed may only be reloading. */
const RELOAD_MS = 2000;

/**
 * The other tabs of this browser. They share one identity, so only one can be logged in at a time.
 */
export class Tabs {
  /** The tab that held the identity has closed. */
  activeTabClosed = new Signal();
  /** @type {Signal<ActiveTab>} */
  #answered = new Signal();
  /** Safari has none before 15.4. There no tab answers, and the newest takes over unasked. */
  #channel =
    "BroadcastChannel" in window ? new BroadcastChannel(`ninefold${BASE_PATH}.tabs`) : null;
  /** The `#id` of the tab that logged in last, or 0. */
  #activeId = new StoredValue("localStorage", "holder", 0);
  #id = Math.random();
  #isActive = false;

  /** @param {Session} session */
  constructor(session) {
    let isOpen = true; // a closing page still hears of its socket's end
    const update = () => this.#setActive(isOpen && session.status !== "idle");
    session.changed.listen(update);
    addEventListener("pageshow", () => {
      isOpen = true;
      update();
    });
    addEventListener("pagehide", () => {
      if (this.#isActive) this.#channel?.postMessage({ type: "closed" });
      isOpen = false;
      update();
    });
    this.#channel?.addEventListener("message", ({ data }) => {
      if (data.type === "closed") this.#awaitReload();
      if (data.type === "held") this.#answered.emit(data.holder);
      if (data.type !== "who" || !this.#isActive) return;
      const holder = { room: session.room?.code ?? null, stake: session.room?.leaveRisk ?? null };
      this.#channel?.postMessage({ type: "held", holder });
    });
  }

  /**
   * Whether another tab has logged in since this one. The server cannot say so to a tab that is cut
   * off.
   */
  get isReplaced() {
    return this.#isActive && this.isOtherActive;
  }

  get isOtherActive() {
    return ![0, this.#id].includes(this.#activeId.value);
  }

  /** The other tab that is logged in, if there is one. @returns {Promise<ActiveTab | null>} */
  async activeTab() {
    const wait = new AbortController();
    const expected = this.#activeId.value;
    /** @type {ActiveTab | null} */
    const holder = await new Promise((resolve) => {
      this.#answered.listen(resolve, wait.signal);
      this.#channel?.postMessage({ type: "who" });
      setTimeout(resolve, expected ? SLOW_ANSWER_MS : ANSWER_MS, null);
    });
    wait.abort();
    // A tab that the system has killed could not say so.
    if (!holder && this.isOtherActive && this.#activeId.value === expected)
      this.#activeId.value = 0;
    return holder;
  }

  /** The delay is random, so that several tabs do not log in at the same moment. */
  #awaitReload() {
    setTimeout(() => this.activeTabClosed.emit(), RELOAD_MS * (1 + Math.random()));
  }

  /** @param {boolean} isActive */
  #setActive(isActive) {
    if (isActive === this.#isActive) return;
    this.#isActive = isActive;
    if (isActive) this.#activeId.value = this.#id;
    else if (this.#activeId.value === this.#id) this.#activeId.value = 0;
  }
}

import { Signal } from "../model/signal.js";
import { stakeIn } from "../model/stake.js";
import { Remembered } from "./memory.js";

/** @import { Stake } from "../model/stake.js" */
/** @import { Session } from "./session.js" */
/** @typedef {{room: string | null, stake: Stake}} Holder The tab that is logged in. */

const ANSWER_MS = 200;
/** A tab that has signed in storage is either slow or has crashed, so it is given longer. */
const SIGNED_ANSWER_MS = 2000;
/** A tab that seems to have closed may only be reloading. */
const RELOAD_MS = 2000;

/** The other tabs of this browser. They share one identity, and a login takes it from the rest. */
export class Tabs {
  /** The tab that held the identity has closed. */
  vacated = new Signal();
  /** @type {Signal<Holder>} */
  #answered = new Signal();
  #channel = new BroadcastChannel("ninefold.tabs");
  #signature = new Remembered("localStorage", "holder", 0);
  #id = Math.random();
  #holds = false;

  /** @param {Session} session */
  constructor(session) {
    const sign = () => this.#sign(session.status !== "idle");
    session.changed.listen(sign);
    addEventListener("pageshow", sign);
    addEventListener("pagehide", () => {
      if (this.#holds) this.#channel.postMessage({ type: "closed" });
      this.#sign(false);
    });
    this.#channel.onmessage = ({ data }) => {
      if (data.type === "closed") this.#awaitReload();
      if (data.type === "held") this.#answered.emit(data.holder);
      if (data.type !== "who" || !this.#holds) return;
      const holder = { room: session.room?.code ?? null, stake: stakeIn(session.room) };
      this.#channel.postMessage({ type: "held", holder });
    };
  }

  /** Whether another tab has logged in since this one. The server cannot say so to a tab that is cut off. */
  get isOvertaken() {
    return this.#holds && ![0, this.#id].includes(this.#signature.value);
  }

  /** The other tab that is logged in, if there is one. @returns {Promise<Holder | null>} */
  async holder() {
    const wait = new AbortController();
    /** @type {Holder | null} */
    const holder = await new Promise((resolve) => {
      this.#answered.listen(resolve, wait.signal);
      this.#channel.postMessage({ type: "who" });
      setTimeout(resolve, this.#signature.value ? SIGNED_ANSWER_MS : ANSWER_MS, null);
    });
    wait.abort();
    return holder;
  }

  /** The spread keeps several tabs from stepping in at one moment. */
  #awaitReload() {
    setTimeout(() => this.vacated.emit(), RELOAD_MS * (1 + Math.random()));
  }

  /** @param {boolean} holds */
  #sign(holds) {
    if (holds === this.#holds) return;
    this.#holds = holds;
    if (holds) this.#signature.value = this.#id;
    else if (this.#signature.value === this.#id) this.#signature.value = 0;
  }
}

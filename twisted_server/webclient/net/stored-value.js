import { BASE_PATH } from "../addresses.js";

/**
 * A JSON value in the browser's storage. If storage is blocked, it lasts until the page closes.
 *  @template T
 */
export class StoredValue {
  #area;
  #key;
  #fallback;
  /** False if the last value could not be written, and so is only in this page's memory. */
  isKept = true;

  /** @param {"localStorage" | "sessionStorage"} area @param {string} key @param {T} fallback */
  constructor(area, key, fallback) {
    this.#area = area;
    this.#key = `ninefold${BASE_PATH}.${key}`; // a site may have several servers
    this.#fallback = fallback;
  }

  /** @returns {T} */
  get value() {
    if (!this.isKept) return this.#fallback;
    try {
      return JSON.parse(window[this.#area].getItem(this.#key) ?? "null") ?? this.#fallback;
    } catch {
      return this.#fallback;
    }
  }

  set value(value) {
    this.#fallback = value;
    try {
      window[this.#area].setItem(this.#key, JSON.stringify(value));
      this.isKept = true;
    } catch {
      this.isKept = false; // Storage is blocked or full.
    }
  }
}

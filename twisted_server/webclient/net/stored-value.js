/**
 * A JSON value in the browser's storage. If storage is blocked, it lasts until the page closes.
 *  @template T
 */
export class StoredValue {
  #area;
  #key;
  #fallback;

  /** @param {"localStorage" | "sessionStorage"} area @param {string} key @param {T} fallback */
  constructor(area, key, fallback) {
    this.#area = area;
    this.#key = `ninefold.${key}`;
    this.#fallback = fallback;
  }

  /** @returns {T} */
  get value() {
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
    } catch {
      // Storage is blocked or full, so the fallback has to do.
    }
  }
}

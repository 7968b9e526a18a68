/** A JSON value that outlives the page, or else lasts as long as it where storage is refused. @template T */
export class Remembered {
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

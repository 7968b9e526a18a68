/**
 * An event with typed details. A listener is removed when its `lifetime` is aborted.
 * @template [T=void]
 */
export class Signal {
  /** @type {Set<(detail: T) => void>} */
  #listeners = new Set();

  /** @param {(detail: T) => void} listener @param {AbortSignal} [lifetime] */
  listen(listener, lifetime) {
    this.#listeners.add(listener);
    lifetime?.addEventListener("abort", () => this.#listeners.delete(listener));
  }

  /** @param {T} detail */
  emit(detail) {
    for (const listener of [...this.#listeners]) listener(detail);
  }
}

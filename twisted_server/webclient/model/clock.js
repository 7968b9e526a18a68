const SAMPLES_KEPT = 6;
/**
 * If a sample is this far below an older one, the server's clock was set back; it is not just
 * delay.
 */
const SET_BACK_MS = 2000;

/** The server's time, counted on a monotonic clock. The device's own date is never read. */
export class ServerClock {
  /** @type {number[]} */
  #offsets = [];

  /** @param {number} serverTime */
  observe(serverTime) {
    const offset = serverTime - performance.now();
    const credible = this.#offsets.filter((older) => older - offset < SET_BACK_MS);
    this.#offsets = [offset, ...credible].slice(0, SAMPLES_KEPT);
  }

  /** Delay only ever makes a sample too low, so the highest is the best. */
  get now() {
    return performance.now() + (this.#offsets.length ? Math.max(...this.#offsets) : 0);
  }

  /**
   * The milliseconds left, or 0 if the moment has passed or is null.
   *  @param {number | null} moment
   */
  until(moment) {
    return moment === null ? 0 : Math.max(0, moment - this.now);
  }
}

import { PeopleCookie } from "./people-cookie.js";
import { StoredValue } from "./stored-value.js";

/**
 * The fields are stored data. `token` is missing until the first login.
 * @typedef {{name: string, token?: string, playerId?: number, isNameLocked?: boolean}} Person
 */

/** Who is using this browser, and who else has used it and may come back. */
export class People {
  #current;
  #others;
  #device;
  #cookie;

  /** @param {string} [projectorName] A projector is a player of its own, in its tab alone. */
  constructor(projectorName) {
    this.isProjector = Boolean(projectorName);
    const area = projectorName ? "sessionStorage" : "localStorage";
    const stranger = /** @type {Person} */ ({ name: projectorName ?? "" });
    this.#current = new StoredValue(area, projectorName ? "projector" : "player", stranger);
    this.#others = new StoredValue(area, "other-people", /** @type {Person[]} */ ([]));
    this.#device = new StoredValue(area, "device", "");
    this.#cookie = projectorName ? null : new PeopleCookie();
    if (!this.#device.value && !this.current.token) this.#restore();
    // An earlier release kept the id under a key of its own.
    const playerId = new StoredValue(area, "player-id", 0).value;
    if (playerId && this.current.token && !this.current.playerId) this.update({ playerId });
    this.#backUp();
    addEventListener("online", () => this.#backUp());
  }

  get current() {
    return this.#current.value;
  }

  get others() {
    return this.#others.value;
  }

  /** Lets the server tell this browser's reconnecting from a login somewhere else. */
  get device() {
    return (this.#device.value ||= Math.random().toString(36).slice(2));
  }

  /** @param {Partial<Person>} changes */
  update(changes) {
    this.#current.value = { ...this.current, ...changes };
    this.#backUp();
  }

  /** The person who was here is kept among the others. @param {Person} person */
  switchTo(person) {
    const everyone = [this.current, ...this.others];
    this.#others.value = everyone.filter((other) => other.token && !isSame(other, person));
    this.#current.value = person;
    this.#backUp();
  }

  /** @param {Person} person */
  forget(person) {
    this.#others.value = this.others.filter((other) => !isSame(other, person));
    this.#backUp();
  }

  /** Storage is new or has been wiped. */
  #restore() {
    const [current, ...others] = this.#cookie?.atLoad ?? [];
    if (!current) return;
    this.#current.value = current;
    this.#others.value = others;
    void this.device; // stores an id, so that the next load does not restore again
  }

  #backUp() {
    this.#cookie?.keep([this.current, ...this.others]);
  }
}

/** A device link gives a player a second token. @param {Person} one @param {Person} other */
function isSame(one, other) {
  return one.token === other.token || (one.playerId ?? NaN) === other.playerId;
}

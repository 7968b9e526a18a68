import { StoredValue } from "./stored-value.js";

/** @typedef {{code: string, name: string}} KnownGroup */

const REMEMBERED = 12;

/** @param {string} one @param {string} [other] */
export const isSameCode = (one, other) => one.toUpperCase() === other?.toUpperCase();

/** The groups that have been signed in to here, the latest first. No member's name is kept. */
export class KnownGroups {
  #groups = new StoredValue("localStorage", "groups", /** @type {KnownGroup[]} */ ([]));

  get all() {
    return this.#groups.value;
  }

  /** @param {KnownGroup} group */
  remember({ code, name }) {
    this.#groups.value = [{ code, name }, ...this.#except(code)].slice(0, REMEMBERED);
  }

  /** @param {string} code */
  forget(code) {
    this.#groups.value = this.#except(code);
  }

  /** @param {string} code */
  #except(code) {
    return this.all.filter((group) => !isSameCode(code, group.code));
  }
}

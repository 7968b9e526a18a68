import { StoredValue } from "./net/stored-value.js";

/** @import { Result } from "./model/room.js" */
/** @import { Session } from "./net/session.js" */

/** @type {{place: string, result: Result | null}} */
const NO_RESULT = { place: "", result: null };
const DISMISSALS_REMEMBERED = 40;

/** What the page keeps in the browser's storage, because the server will not say it again. */
export class StoredState {
  /** The place of the game that was being played when this browser last heard of it. */
  #playing = new StoredValue("localStorage", "playing", "");
  /** The server sends a result once, and a reload should not lose it. */
  #lastResult = new StoredValue("sessionStorage", "result", NO_RESULT);
  #dismissedMatch = new StoredValue("sessionStorage", "dismissed", 0);
  /** The server repeats how an invitation ended at each login for a while. */
  #pastDuels = new StoredValue("localStorage", "duels", /** @type {string[]} */ ([]));
  #session;

  /** @param {Session} session */
  constructor(session) {
    this.#session = session;
    session.received.listen((message) => this.#record(message));
  }

  /** The invitations that were accepted while their sender, this player, could not come. */
  get waitingDuels() {
    const accepted = this.#session.social.sent("open");
    return accepted.filter(({ room }) => room && !this.#pastDuels.value.includes(room));
  }

  /** @param {string} code */
  forgetDuel(code) {
    const others = this.#pastDuels.value.filter((other) => other !== code);
    this.#pastDuels.value = [code, ...others].slice(0, DISMISSALS_REMEMBERED);
    this.#session.changed.emit();
  }

  /** The last game's result, until the player dismisses it. */
  get result() {
    const result = this.#session.room?.result;
    return result && result.end.match_id !== this.#dismissedMatch.value ? result : null;
  }

  dismissResult() {
    this.#dismissedMatch.value = this.result?.end.match_id ?? 0;
    this.#session.changed.emit();
  }

  /** Whether this person has a game under way in that room. @param {string} code */
  isPlayingIn(code) {
    return this.#playing.value === this.#placeOf(code);
  }

  forgetRoom() {
    this.#playing.value = "";
    this.#lastResult.value = NO_RESULT;
  }

  /** Names a person in a room, since several may share the browser. @param {string} code */
  #placeOf(code) {
    return `${this.#session.people.current.playerId}/${code.toUpperCase()}`;
  }

  /** @param {Wire.ServerMessage} message */
  #record({ type }) {
    const { room, people } = this.#session;
    if (type === "start_game") this.#lastResult.value = NO_RESULT;
    if (!room || !["room", "end_game", "result_changed"].includes(type)) return;
    const place = this.#placeOf(room.code);
    if (type !== "room") return void (this.#lastResult.value = { place, result: room.result });
    if (room.info.duel) this.forgetDuel(room.code);
    if (!people.isProjector) this.#playing.value = room.info.state === "waiting" ? "" : place;
    const last = this.#lastResult.value;
    if (last.place === place) room.result ??= last.result;
  }
}

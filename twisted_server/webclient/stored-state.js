import { StoredValue } from "./net/stored-value.js";

/** @import { Result } from "./model/room.js" */
/** @import { Session } from "./net/session.js" */

/** @type {{code: string, result: Result | null}} */
const NO_RESULT = { code: "", result: null };
const DUELS_REMEMBERED = 40;

/** What the page keeps in the browser's storage, because the server will not say it again. */
export class StoredState {
  /** The room that the player has not left, so that the start page can lead back to it. */
  lastRoom = new StoredValue("localStorage", "room", "");
  /** This lets the page recognise the player's own link without logging in. */
  playerId = new StoredValue("localStorage", "player-id", 0);
  /** The server sends a result once, and a reload should not lose it. */
  #lastResult = new StoredValue("sessionStorage", "result", NO_RESULT);
  #dismissedMatch = new StoredValue("sessionStorage", "dismissed", 0);
  /** The server still reports an accepted invitation after its duel has been played. */
  #pastDuels = new StoredValue("localStorage", "duels", /** @type {string[]} */ ([]));
  #session;
  #isProjector;

  /**
   * @param {Session} session  @param {boolean} isProjector It must not overwrite a player's data.
   */
  constructor(session, isProjector) {
    this.#session = session;
    this.#isProjector = isProjector;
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
    this.#pastDuels.value = [code, ...others].slice(0, DUELS_REMEMBERED);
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

  forgetRoom() {
    this.lastRoom.value = "";
    this.#lastResult.value = NO_RESULT;
  }

  /** @param {Wire.ServerMessage} message */
  #record({ type }) {
    const { room, social } = this.#session;
    if (type === "connection_info" && !this.#isProjector) this.playerId.value = social.myId;
    if (type === "room" && room?.info.duel) this.forgetDuel(room.code);
    if (type === "start_game") this.#lastResult.value = NO_RESULT;
    if (!room || (type !== "room" && type !== "end_game")) return;
    // A solo game needs no way back, because it is listed among the saved games.
    if (!this.#isProjector) this.lastRoom.value = room.mode.is_solo ? "" : room.code;
    const last = this.#lastResult.value;
    if (last.code === room.code) room.result ??= last.result;
    if (type === "end_game") this.#lastResult.value = { code: room.code, result: room.result };
  }
}

import { isForgottenOnLeaving } from "./net/people.js";
import { StoredValue } from "./net/stored-value.js";

/** @import { Result } from "./model/room.js" */
/** @import { Session } from "./net/session.js" */

/** @type {{place: string, result: Result | null}} */
const NO_RESULT = { place: "", result: null };
const REMEMBERED = 40;

/** What the page keeps in the browser's storage, because the server will not say it again. */
export class StoredState {
  /** The place of the game that was being played when this browser last heard of it. */
  #playing = new StoredValue("localStorage", "playing", "");
  /** The saved game that was played in each solo room, which the room forgets once it is left. */
  #soloRooms = new StoredValue(
    "localStorage",
    "solo-rooms",
    /** @type {[string, number][]} */ ([]),
  );
  /** The server sends a result once, and a reload should not lose it. */
  #lastResult = new StoredValue("sessionStorage", "result", NO_RESULT);
  #dismissedMatch = new StoredValue("sessionStorage", "dismissed", 0);
  /** The server repeats how an invitation ended at each login for a while. */
  #pastDuels = new StoredValue("localStorage", "duels", /** @type {string[]} */ ([]));
  #heardEndings = new StoredValue("localStorage", "heard", /** @type {number[]} */ ([]));
  /** The server repeats a changed result at each entry until the next game. */
  #heardDisqualifications = new StoredValue(
    "localStorage",
    "disqualified",
    /** @type {string[]} */ ([]),
  );
  /** @type {Result | null} */
  #keptResult = null;
  #session;

  /** @param {Session} session */
  constructor(session) {
    this.#session = session;
    // A tab that the browser had put to sleep has not heard that its player has gone.
    const { place } = this.#lastResult.value;
    if (place && !place.startsWith(this.#placeOf(""))) this.forgetResult();
    session.received.listen((message) => this.#record(message));
    session.changed.listen(() => this.#keepResult());
  }

  /** The invitations that were accepted while their sender, this player, could not come. */
  get waitingDuels() {
    const accepted = this.#session.social.sent("open");
    const isDue = (/** @type {string | null} */ room) =>
      room && !this.#pastDuels.value.includes(room);
    return accepted.filter(({ room, played }) => !played && isDue(room));
  }

  /** @param {string} code */
  forgetDuel(code) {
    const others = this.#pastDuels.value.filter((other) => other !== code);
    this.#pastDuels.value = [code, ...others].slice(0, REMEMBERED);
    this.#session.changed.emit();
  }

  /** The player's own invitations that came to nothing while this page could not show that. */
  get unheardEndings() {
    const { social } = this.#session;
    const ended = [...social.sent("declined"), ...social.sent("expired")];
    return ended.filter(({ invitation_id }) => !this.#heardEndings.value.includes(invitation_id));
  }

  /** @param {Wire.Invitation} invitation */
  noteHeard({ invitation_id }) {
    this.#heardEndings.value = [invitation_id, ...this.#heardEndings.value].slice(0, REMEMBERED);
    this.#session.changed.emit();
  }

  /**
   * @param {number} matchId @param {boolean} isDisqualified
   * @returns {boolean} Whether the player has yet to hear of a disqualification.
   */
  noteDisqualification(matchId, isDisqualified) {
    const key = `${this.#session.people.current.playerId}/${matchId}`;
    const heard = this.#heardDisqualifications.value;
    const others = heard.filter((other) => other !== key);
    this.#heardDisqualifications.value = isDisqualified
      ? [key, ...others].slice(0, REMEMBERED)
      : others;
    return isDisqualified && !heard.includes(key);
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

  /** @param {string} code */
  savePlayedIn(code) {
    return new Map(this.#soloRooms.value).get(this.#placeOf(code));
  }

  /** @param {string} code @param {number} [saveId] None, if the game is over. */
  noteSave(code, saveId) {
    const place = this.#placeOf(code);
    const rooms = this.#soloRooms.value.filter(([other]) => other !== place);
    if (saveId) rooms.unshift([place, saveId]);
    this.#soloRooms.value = rooms.slice(0, REMEMBERED);
  }

  forgetRoom() {
    this.#playing.value = "";
    this.#lastResult.value = NO_RESULT;
  }

  /** The next person may have been in the same game, and is not to find its result dismissed. */
  forgetResult() {
    this.#lastResult.value = NO_RESULT;
    this.#dismissedMatch.value = 0;
  }

  /** Names a person in a room, since several may share the browser. @param {string} code */
  #placeOf(code) {
    return `${this.#session.people.current.playerId}/${code.toUpperCase()}`;
  }

  /** @param {Wire.ServerMessage} message */
  #record({ type }) {
    const { room, people } = this.#session;
    if (room?.mode.is_solo && (type === "start_game" || type === "end_game"))
      this.noteSave(room.code, room.game?.saveId);
    if (!room || type !== "room") return;
    const place = this.#placeOf(room.code);
    if (room.info.duel) this.forgetDuel(room.code);
    const mayGoStraightBack = !people.isProjector && !isForgottenOnLeaving(people.current);
    if (mayGoStraightBack) this.#playing.value = room.info.state === "waiting" ? "" : place;
    const last = this.#lastResult.value;
    if (last.place === place) room.result ??= last.result;
  }

  #keepResult() {
    const { room } = this.#session;
    if (!room?.me || room.result === this.#keptResult) return;
    this.#keptResult = room.result;
    this.#lastResult.value = { place: this.#placeOf(room.code), result: room.result };
  }
}

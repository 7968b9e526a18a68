import { Remembered } from "./memory.js";

/** @import { Game } from "../model/game.js" */
/** @import { Edit } from "../model/puzzle.js" */
/** @import { Session } from "./session.js" */
/** @typedef {{sudoku: number, edit: Edit, seq?: number}} Parcel It has a `seq` once it was sent. */

/**
 * These say nothing about the edit, which is therefore tried again. The pen writes nothing during a
 * penalty that it knows of, so an edit that is locked out was typed before the slip was known.
 */
const PASSING_ERRORS = ["unavailable", "rate_limited", "locked_out"];
const RETRY_MS = 1500;
const MARGIN_MS = 50;

/** Gets each edit to the server exactly once, across lost connections and reloads. */
export class Courier {
  #stored = new Remembered("localStorage", "unanswered", {
    owner: "",
    parcels: /** @type {Parcel[]} */ ([]),
  });
  /** @type {Parcel[]} */
  #parcels = [];
  /** @type {Game | null} */
  #game = null;
  #owner = "";
  #retry = 0;
  #session;

  /** @param {Session} session */
  constructor(session) {
    this.#session = session;
    session.received.listen(({ type }) => type === "snapshot" && this.#follow());
    session.loggedIn.listen(() => this.#send(this.#parcels));
  }

  #follow() {
    const { room } = this.#session;
    if (!room?.game || room.game === this.#game) return;
    const game = (this.#game = room.game);
    const { owner, parcels } = this.#stored.value;
    this.#owner = `${room.myId}/${game.id}/${game.startedAt}`;
    clearTimeout(this.#retry);
    this.#retry = 0;
    this.#parcels = owner === this.#owner ? parcels : [];
    for (const { sudoku, edit } of this.#parcels) game.puzzles[sudoku].assume(edit);
    game.puzzles.forEach((puzzle, sudoku) =>
      puzzle.requested.listen((edit) => this.#accept(game, { sudoku, edit })),
    );
    this.#send(this.#parcels);
  }

  /** @param {Game} game @param {Parcel} parcel */
  #accept(game, parcel) {
    this.#parcels.push(parcel);
    this.#dropOverwritten(game, parcel);
    this.#save();
    if (!this.#retry) this.#send([parcel]);
  }

  /** A slip that is put right before it has left must cost no penalty. @param {Game} game @param {Parcel} parcel */
  #dropOverwritten(game, parcel) {
    const { sudoku, edit } = parcel;
    const earlier = this.#parcels.slice(0, Math.max(0, this.#parcels.indexOf(parcel)));
    if (edit.type !== "change_cell") return;
    for (const older of earlier.filter(({ seq }) => !seq)) {
      if (
        older.edit.type === "change_cell" &&
        older.sudoku === sudoku &&
        older.edit.cell === edit.cell
      ) {
        edit.expect = older.edit.expect;
        this.#forget(older);
        game.puzzles[sudoku].withdraw(older.edit);
      }
    }
  }

  /** @param {Parcel[]} parcels */
  #send(parcels) {
    const game = this.#game;
    if (!this.#session.isOnline || !game || game !== this.#session.room?.game) return;
    for (const parcel of parcels) {
      const seq = (parcel.seq ??= this.#session.nextSeq());
      const request = { ...parcel.edit, sudoku: parcel.sudoku, match_id: game.id, seq };
      this.#session.send(request, (answer) => this.#answered(game, parcel, answer));
    }
    if (parcels.length) this.#save();
  }

  /** @param {Game} game @param {Parcel} parcel @param {Wire.Answer} answer */
  #answered(game, parcel, answer) {
    if (answer.type === "error" && PASSING_ERRORS.includes(answer.code)) {
      parcel.seq = undefined;
      this.#retry ||= setTimeout(
        () => {
          this.#retry = 0;
          this.#send(this.#parcels.filter(({ seq }) => !seq));
        },
        answer.retry_at ? this.#session.clock.until(answer.retry_at) + MARGIN_MS : RETRY_MS,
      );
    } else {
      // It may have overtaken a refused digit, which a retry would write over it.
      if (answer.type === "ack") this.#dropOverwritten(game, parcel);
      this.#forget(parcel);
      game.settle(parcel.sudoku, parcel.edit, answer);
    }
    this.#save();
  }

  /** @param {Parcel} parcel */
  #forget(parcel) {
    this.#parcels = this.#parcels.filter((other) => other !== parcel);
  }

  #save() {
    this.#stored.value = { owner: this.#owner, parcels: this.#parcels };
  }
}

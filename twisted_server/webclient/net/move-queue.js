import { StoredValue } from "./stored-value.js";

/** @import { Game } from "../model/game.js" */
/** @import { Edit } from "../model/puzzle.js" */
/** @import { Session } from "./session.js" */
/** @typedef {{sudoku: number, edit: Edit, seq?: number}} QueuedEdit `seq` is set once sent. */

/**
 * These errors do not mean that the edit is wrong, so it is sent again. That includes `locked_out`:
 * input is blocked during a known penalty, so such an edit was typed before the penalty was known.
 */
const TEMPORARY_ERRORS = ["unavailable", "rate_limited", "locked_out"];
const RETRY_MS = 1500;
const MARGIN_MS = 50;

/** Gets each edit to the server exactly once, across lost connections and reloads. */
export class MoveQueue {
  /** The keys of this record are stored data, and must not change. */
  #stored = new StoredValue("localStorage", "unanswered", {
    owner: "",
    parcels: /** @type {QueuedEdit[]} */ ([]),
  });
  /** @type {QueuedEdit[]} */
  #queue = [];
  /** @type {Game | null} */
  #game = null;
  /** Names the player and the match, so that stored edits never reach another game. */
  #matchKey = "";
  #retry = 0;
  #session;

  /** @param {Session} session */
  constructor(session) {
    this.#session = session;
    session.received.listen(({ type }) => type === "snapshot" && this.#attachToGame());
    session.loggedIn.listen(() => this.#send(this.#queue));
  }

  #attachToGame() {
    const { room } = this.#session;
    if (!room?.game || room.game === this.#game) return;
    const game = (this.#game = room.game);
    const { owner, parcels: unanswered } = this.#stored.value;
    this.#matchKey = `${room.myId}/${game.id}/${game.startedAt}`;
    clearTimeout(this.#retry);
    this.#retry = 0;
    this.#queue = owner === this.#matchKey ? unanswered : [];
    for (const { sudoku, edit } of this.#queue) game.puzzles[sudoku].assume(edit);
    game.puzzles.forEach((puzzle, sudoku) =>
      puzzle.requested.listen((edit) => this.#enqueue(game, { sudoku, edit })),
    );
    this.#send(this.#queue);
  }

  /** @param {Game} game @param {QueuedEdit} queued */
  #enqueue(game, queued) {
    this.#queue.push(queued);
    this.#dropOverwritten(game, queued);
    this.#save();
    if (!this.#retry) this.#send([queued]);
  }

  /**
   * Drop the unsent digits that this one overwrites, so that a corrected typo costs no penalty.
   * @param {Game} game @param {QueuedEdit} queued
   */
  #dropOverwritten(game, queued) {
    const { sudoku, edit } = queued;
    const earlier = this.#queue.slice(0, Math.max(0, this.#queue.indexOf(queued)));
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

  /** @param {QueuedEdit[]} batch */
  #send(batch) {
    const game = this.#game;
    if (!this.#session.isOnline || !game || game !== this.#session.room?.game) return;
    for (const queued of batch) {
      const seq = (queued.seq ??= this.#session.nextSeq());
      const request = { ...queued.edit, sudoku: queued.sudoku, match_id: game.id, seq };
      this.#session.send(request, (answer) => this.#answered(game, queued, answer));
    }
    if (batch.length) this.#save();
  }

  /** @param {Game} game @param {QueuedEdit} queued @param {Wire.Answer} answer */
  #answered(game, queued, answer) {
    if (answer.type === "error" && TEMPORARY_ERRORS.includes(answer.code)) {
      queued.seq = undefined;
      this.#retry ||= setTimeout(
        () => {
          this.#retry = 0;
          this.#send(this.#queue.filter(({ seq }) => !seq));
        },
        answer.retry_at ? this.#session.clock.until(answer.retry_at) + MARGIN_MS : RETRY_MS,
      );
    } else {
      // An earlier digit for this cell may be waiting for a retry, which would overwrite this one.
      if (answer.type === "ack") this.#dropOverwritten(game, queued);
      this.#forget(queued);
      game.settle(queued.sudoku, queued.edit, answer);
    }
    this.#save();
  }

  /** @param {QueuedEdit} queued */
  #forget(queued) {
    this.#queue = this.#queue.filter((other) => other !== queued);
  }

  #save() {
    this.#stored.value = { owner: this.#matchKey, parcels: this.#queue };
  }
}

import { MODES } from "../modes.js";
import { Game } from "./game.js";

/** @import { Move } from "./catch-up.js" */

/**
 * A big room sends only part of its list of players. That part always has this many of the best.
 */
const SURE_LEADERS = 10;

/**
 * How a game ended. `grids` are the player's own, and empty if this page never saw it running.
 * @typedef {{end: Wire.EndGame, grids: number[][]}} Result
 */

/**
 * What a player would lose by leaving: changes to a solo game, their part in a match, or nothing.
 * @typedef {"unsaved" | "match" | null} LeaveRisk
 */

/** The client's copy of its room, kept up to date from the server's messages alone. */
export class Room {
  /** @type {Map<number, Wire.Player>} */
  players = new Map();
  /** @type {number | null} How many are in the room. It is null unless the list is cut. */
  total = null;
  /** @type {Game | null} */
  game = null;
  /** @type {Result | null} */
  result = null;
  /** @type {number | null} */
  startsAt = null;
  /** @type {Wire.Agenda} */
  agenda = { type: "agenda" };
  #entering = true;

  /** @param {Wire.Room} info @param {number} myId */
  constructor(info, myId) {
    this.info = info;
    this.myId = myId;
  }

  get code() {
    return this.info.code;
  }

  get mode() {
    return MODES[this.info.mode];
  }

  get me() {
    return this.players.get(this.myId);
  }

  get master() {
    return this.players.get(this.info.master_id ?? 0);
  }

  get amMaster() {
    return this.info.master_id === this.myId;
  }

  /** The master may end a game. In a duel, either player may, but only if the other is away. */
  get mayEnd() {
    const present = [...this.players.values()].filter(({ connected }) => connected);
    return this.info.duel ? present.length === 1 : this.amMaster;
  }

  get amSeated() {
    return (this.me?.seat ?? null) !== null;
  }

  /** @returns {LeaveRisk} */
  get leaveRisk() {
    if (!this.game || !this.amSeated || this.me?.finished) return null;
    if (!this.mode.is_solo) return "match";
    return this.game.unsaved ? "unsaved" : null;
  }

  get seated() {
    const seated = [...this.players.values()].filter(({ seat }) => seat !== null);
    return seated.sort((a, b) => Number(a.seat) - Number(b.seat));
  }

  get isCut() {
    return this.total !== null;
  }

  /**
   * Whether a rank that was counted among the listed players holds for all.
   *  @param {number} rank
   */
  isSureOf(rank) {
    return !this.isCut || rank <= SURE_LEADERS;
  }

  /** People who watch. A projector of an earlier release enters as a bot. */
  get spectators() {
    return [...this.players.values()].filter(
      ({ seat, bot, projector, connected }) => seat === null && connected && !bot && !projector,
    );
  }

  /** @param {Wire.ServerMessage} message */
  apply(message) {
    switch (message.type) {
      case "connection_info":
        this.#entering = true;
        this.game?.cursors.clear();
        this.agenda = { type: "agenda" };
        break;
      case "agenda":
        this.agenda = message;
        break;
      case "room":
        this.#describe(message);
        break;
      case "countdown":
        this.startsAt = message.starts_at;
        break;
      case "player_join":
        if (this.#entering) this.players.clear();
        this.#entering = false;
        this.total = message.total ?? null;
        this.#list(message.players);
        break;
      case "players":
        // The server sends no updates about the players on a page, so they are not listed.
        if (message.offset === undefined) this.#list(message.players);
        break;
      case "player_leave":
        if (["quit", "kicked"].includes(message.reason)) this.players.delete(message.player_id);
        else this.#update(message.player_id, { connected: false, ping_ms: null });
        break;
      case "player_gone":
        this.players.delete(message.player_id);
        break;
      case "update_player_score":
        for (const [id, cells_left] of message.scores) this.#update(id, { cells_left });
        break;
      case "player_finished":
        this.#update(message.player_id, { finished: true });
        break;
      case "start_game":
        if (this.game?.id !== message.match_id) this.game = new Game(message, this.info);
        this.result = null;
        this.#addEarlierFinishes(this.game);
        break;
      case "end_game":
        this.#end(message);
    }
    this.game?.apply(message);
  }

  /**
   * Give a result the grids that the player ended with, if they were away at its end.
   * @param {number} matchId @param {number[][]} grids @param {Move[]} moves These counted too.
   */
  recallGrids(matchId, grids, moves) {
    if (this.result?.end.match_id !== matchId || !grids.length) return;
    for (const { sudoku, edit } of moves)
      if ("value" in edit) grids[sudoku][edit.cell] = edit.value;
    this.result = { ...this.result, grids };
  }

  /** @param {Wire.Room} info */
  #describe(info) {
    this.info = info;
    if (info.state !== "countdown") this.startsAt = null;
    if (info.state === "running") return;
    for (const id of this.players.keys())
      this.#update(id, { cells_left: null, finished: false, time_ms: undefined });
  }

  /** @param {Wire.Player[]} players */
  #list(players) {
    for (const player of players) this.players.set(player.player_id, player);
    if (this.game && players.some(({ finished }) => finished)) this.#addEarlierFinishes(this.game);
  }

  /** Record the finishes that this page missed, from the list of players. @param {Game} game */
  #addEarlierFinishes(game) {
    const times = [...this.players.values()].flatMap(({ time_ms }) => time_ms ?? []);
    for (const { player_id, time_ms } of this.players.values()) {
      if (time_ms === undefined || game.finishes.has(player_id)) continue;
      const rank = 1 + times.filter((ms) => ms < time_ms).length;
      game.finishes.set(player_id, { rank: this.isSureOf(rank) ? rank : undefined, time_ms });
    }
  }

  /** @param {Wire.EndGame} end */
  #end(end) {
    const game = this.game?.id === end.match_id ? this.game : null;
    if (game) this.game = null;
    const known = this.result?.end.match_id === end.match_id ? this.result.grids : [];
    this.result = { end, grids: game?.confirmedGrids ?? known };
  }

  /** @param {number} playerId @param {Partial<Wire.Player>} changes */
  #update(playerId, changes) {
    const player = this.players.get(playerId);
    if (player) Object.assign(player, changes);
  }
}

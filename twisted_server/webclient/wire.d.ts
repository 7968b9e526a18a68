/** The messages of docs/protocol.md that the game reads. For `tsc` alone: it is never served. */
declare namespace Wire {
  type Mode = "race" | "coop" | "turns" | "freeform" | "solo";
  type Phase = "waiting" | "countdown" | "running";
  type Fields = Record<string, unknown>;

  type Settings = {
    kind: string;
    difficulty: string;
    sudokus: number;
    duration_s: number | null;
    countdown_s: number;
    seats: number;
    late_join: boolean;
    feedback: "instant" | "none";
    penalty_s: number;
    end_on: "first" | "all";
    shadows: "off" | "filled" | "digits";
    turn_s: number;
    width: number;
    height: number;
    public: boolean;
  };
  type Player = {
    player_id: number;
    name: string;
    seat: number | null;
    bot: boolean;
    connected: boolean;
    finished: boolean;
    ping_ms: number | null;
    cells_left: number | null;
    time_ms?: number;
  };
  type ListedRoom = {
    code: string;
    mode: Mode;
    state: Phase;
    kind: string;
    difficulty: string;
    players: number;
    seats: number;
  };
  type Standing = {
    player_id: number;
    name: string;
    rank: number;
    cells_left: number;
    mistakes: number;
    time_ms: number | null;
    cells?: number;
  };
  type Sudoku = { kind: string; size: number; givens: number[]; regions: number[] };
  type Place = { sudoku: number; cell: number };
  type CellNotes = Place & { digits: number[] };

  type Named = { player_id: number; name: string };
  type Contact = Named & {
    state: "contact" | "asked" | "asking" | "blocked" | "none";
    presence: "online" | "playing" | "offline" | null;
    kinds: string[] | null;
  };
  type Save = {
    save_id: number;
    kind: string;
    difficulty: string;
    cells_left: number;
    played_ms: number;
    saved_at: number;
  };
  type HintStep = {
    cells: number[];
    placements: [cell: number, digit: number][];
    eliminations: [cell: number, digit: number][];
    text: string;
  };
  type Hint = { type: "hint"; sudoku: number; wrong: number[]; steps: HintStep[] };
  type Invitation = {
    type: "invitation";
    invitation_id: number;
    state: "pending" | "open" | "declined" | "cancelled" | "expired";
    sender: Named;
    receiver: Named | null;
    mode: Mode;
    settings: Settings;
    url: string;
    room: string | null;
  };

  type Ack = { type: "ack"; seq: number; result: string; locked_until?: number | null };
  type Error = { type: "error"; code: string; message: string; seq?: number; retry_at?: number };
  type Answer = Ack | Error;
  type Room = {
    type: "room";
    code: string;
    mode: Mode;
    settings: Settings;
    master_id: number | null;
    state: Phase;
    locked?: boolean;
    duel?: { player_id: number; wins: number; ready: boolean }[] | null;
  };
  type StartGame = {
    type: "start_game";
    match_id: number;
    sudokus: Sudoku[];
    started_at: number;
    ends_at: number | null;
  };
  type Snapshot = {
    type: "snapshot";
    grids: number[][];
    version: number;
    last_seq: number;
    mistakes: number;
    locked_until: number | null;
    notes?: CellNotes[];
    authors?: number[][] | null;
    unsaved?: boolean;
  };
  type CellsChanged = {
    type: "cells_changed";
    version: number;
    player_id: number;
    changes: (Place & { value: number })[];
  };
  type Shadow = {
    type: "shadow";
    player_id: number;
    changes: (Place & { filled: boolean; value?: number | null })[];
    whole?: boolean;
  };
  type Turn = { type: "turn"; player_id: number | null; ends_at: number | null };
  type EndGame = {
    type: "end_game";
    match_id: number;
    reason: "solved" | "time_up" | "stopped";
    winner_id: number | null;
    standings: Standing[];
    solutions: number[][];
    progress?: { player_id: number; points: [number, number][] }[];
    total?: number;
  };

  type OverallStanding = {
    player_id: number;
    name: string;
    bot: boolean;
    rank: number;
    points: number;
    time_ms: number;
  };
  type Tournament = {
    name: string;
    scoring: "points" | "time";
    state: "playing" | "break" | "finished";
    rounds: number;
    played: number;
    standings: OverallStanding[];
    total: number;
  };
  type Agenda = {
    type: "agenda";
    upcoming?: { title: string; starts_at: number; calendar_url: string };
    tournament?: Tournament;
  };

  type Message = { server_time?: number } & (
    | Answer
    | Agenda
    | { type: "announcement"; text: string }
    | Room
    | StartGame
    | Snapshot
    | CellsChanged
    | Shadow
    | Turn
    | EndGame
    | Hint
    | Invitation
    | { type: "contacts"; contacts: Contact[]; whole?: boolean }
    | { type: "saves"; saves: Save[] }
    | { type: "link"; kind: "contact" | "device"; url: string; player: Named; expires_at?: number }
    | { type: "connection_info"; player_id: number; name: string; token: string }
    | { type: "keep_alive"; id: number }
    | { type: "disconnect"; reason?: string; message?: string }
    | { type: "rooms"; rooms: ListedRoom[] }
    | { type: "player_join"; players: Player[]; total?: number }
    | { type: "players"; players: Player[]; total: number; offset?: number }
    | { type: "standings"; match_id: number; standings: Standing[]; total: number; offset: number }
    | { type: "player_leave"; player_id: number; reason: string }
    | { type: "player_gone"; player_id: number }
    | { type: "player_finished"; player_id: number; rank: number; time_ms: number }
    | { type: "update_player_score"; scores: [number, number][] }
    | { type: "countdown"; starts_at: number }
    | {
        type: "clock";
        ends_at: number | null;
        paused: boolean;
        remaining_ms: number | null;
        played_ms: number;
      }
    | { type: "notes"; notes: CellNotes[] }
    | { type: "cursors"; cursors: { player_id: number; sudoku: number; cell: number | null }[] }
  );
}

// Generated from twisted_server/puzzles by `make generate`. Do not edit.

/** @type {Record<Wire.Kind, Wire.Difficulty[]>} */
export const DIFFICULTIES_OF = {
  "4x4": ["easy"],
  "6x6": ["easy", "medium", "hard", "expert"],
  "8x8": ["easy", "medium", "hard", "expert", "extreme"],
  "9x9": ["easy", "medium", "hard", "expert", "extreme"],
  "12x12": ["easy", "medium", "hard", "expert", "extreme"],
  "16x16": ["easy", "medium", "hard", "expert", "extreme"],
  "jigsaw": ["easy", "medium", "hard", "expert", "extreme"],
};

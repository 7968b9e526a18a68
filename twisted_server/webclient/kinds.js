// Generated from twisted_server/puzzles by `make generate`. Do not edit.

/** @type {Record<Wire.Variant, Partial<Record<Wire.Kind, Wire.Difficulty[]>>>} */
export const DIFFICULTIES_OF = {
  "classic": {
    "4x4": ["easy"],
    "6x6": ["easy", "medium", "hard", "expert"],
    "8x8": ["easy", "medium", "hard", "expert", "extreme"],
    "9x9": ["easy", "medium", "hard", "expert", "extreme"],
    "12x12": ["easy", "medium", "hard", "expert", "extreme"],
    "16x16": ["easy", "medium", "hard", "expert", "extreme"],
    "jigsaw": ["easy", "medium", "hard", "expert", "extreme"],
  },
  "any": {
    "4x4": ["easy"],
    "6x6": ["easy", "medium", "hard", "expert"],
    "8x8": ["easy", "medium", "hard", "expert", "extreme"],
    "9x9": ["easy", "medium", "hard", "expert", "extreme"],
    "12x12": ["easy", "medium", "hard", "expert", "extreme"],
    "16x16": ["easy", "medium", "hard", "expert", "extreme"],
    "jigsaw": ["easy", "medium", "hard", "expert", "extreme"],
  },
  "diagonal": {
    "6x6": ["easy", "medium"],
    "9x9": ["easy", "medium", "hard", "expert"],
  },
  "windoku": {
    "9x9": ["easy", "medium", "hard", "expert"],
  },
  "killer": {
    "6x6": ["easy", "medium"],
    "9x9": ["easy", "medium", "hard", "expert"],
  },
  "thermo": {
    "6x6": ["easy", "medium"],
    "9x9": ["easy", "medium", "hard", "expert"],
  },
  "arrow": {
    "6x6": ["easy", "medium"],
    "9x9": ["easy", "medium", "hard", "expert"],
  },
  "kropki": {
    "6x6": ["easy", "medium"],
    "9x9": ["easy", "medium", "hard", "expert"],
  },
  "xv": {
    "6x6": ["easy", "medium"],
    "9x9": ["easy", "medium", "hard", "expert"],
  },
  "odd-even": {
    "6x6": ["easy", "medium"],
    "9x9": ["easy", "medium", "hard", "expert"],
  },
  "anti-knight": {
    "6x6": ["easy", "medium"],
    "9x9": ["easy", "medium", "hard", "expert"],
  },
  "non-consecutive": {
    "6x6": ["easy", "medium"],
    "9x9": ["easy", "medium", "hard", "expert"],
  },
};

/** @type {Record<Exclude<Wire.Variant, "any">, Wire.RuleType[]>} */
export const RULE_TYPES_OF = {
  "classic": [],
  "diagonal": ["diagonal"],
  "windoku": ["extra_region"],
  "killer": ["cage"],
  "thermo": ["thermometer"],
  "arrow": ["arrow"],
  "kropki": ["white_dot", "black_dot", "non_consecutive", "negative_ratio"],
  "xv": ["xv", "negative_xv"],
  "odd-even": ["odd", "even"],
  "anti-knight": ["anti_knight"],
  "non-consecutive": ["non_consecutive"],
};

/**
 * The part of the catalogue that is about the rules of variants. `texts.js` takes it in.
 *
 * `sentence` states all of a puzzle's rules of one type, in the same words as the printed sheet.
 * `inCell` is what a screen reader says in a cell that the rule's mark touches. A rule that has no
 * mark has no `inCell`.
 */

import { symbol } from "./model/symbols.js";

/**
 * @template Rule
 * @typedef {object} RuleTexts
 * @property {string} name
 * @property {(rules: Wire.Rule[]) => string | undefined} [nameAmong] Its usual name beside those.
 * @property {(rules: Rule[], size: number) => string} sentence
 * @property {(rule: Rule, cell: number, size: number) => string} [inCell]
 */

const lists = new Intl.ListFormat("en-GB");

// Each of these is both a rule and a variant.
const CAGE = "A cage’s digits add up to its small number, and do not repeat.";
const THERMOMETER = "Digits rise along a thermometer, from its bulb.";
const X_AND_V = "Digits with an X between them add up to 10, and with a V to 5.";
const ANTI_KNIGHT = "Cells a chess knight’s move apart hold different digits.";
const NON_CONSECUTIVE = "Side-by-side digits never differ by 1.";

/** The eight cells around one, row by row. */
const NEIGHBOURS = [
  ["above left", "above", "above right"],
  ["to the left", "", "to the right"],
  ["below left", "below", "below right"],
];

/** @type {(cell: number, other: number, size: number) => [down: number, right: number]} */
const offset = (cell, other, size) => [
  Math.floor(other / size) - Math.floor(cell / size),
  (other % size) - (cell % size),
];

/** Where `other` is, seen from `cell`. @type {(cell: number, other: number, size: number) => string} */
function where(cell, other, size) {
  const [down, right] = offset(cell, other, size);
  const place = `at row ${Math.floor(other / size) + 1} column ${(other % size) + 1}`;
  return NEIGHBOURS[down + 1]?.[right + 1] || place;
}

/** @type {(cells: number[], cell: number, size: number) => string} */
const partner = ([first, second], cell, size) =>
  `the cell ${where(cell, cell === first ? second : first, size)}`;

/**
 * A cage or a region, and the sides on which it goes on from this cell.
 * @type {(name: string, cells: number[], cell: number, size: number) => string}
 */
function inArea(name, cells, cell, size) {
  const sides = cells
    .filter((other) => Math.hypot(...offset(cell, other, size)) === 1)
    .map((other) => where(cell, other, size));
  return sides.length ? `in ${name}, which continues ${lists.format(sides)}` : `in ${name}`;
}

/**
 * A cell's place on a line, with the cells before and after it. A line may pass a cell twice.
 * @param {number[]} cells @param {number} cell @param {number} size
 * @param {(index: number) => string} place
 */
function along(cells, cell, size, place) {
  const visits = cells.flatMap((each, index) => (each === cell ? [index] : []));
  const parts = visits.flatMap((index) => [
    place(index),
    index > 0 && `previous cell ${where(cell, cells[index - 1], size)}`,
    index < cells.length - 1 && `next cell ${where(cell, cells[index + 1], size)}`,
  ]);
  return parts.filter(Boolean).join(", ");
}

/** @type {(name: string, cells: number[], cell: number, size: number) => string} */
const onLine = (name, cells, cell, size) =>
  along(cells, cell, size, (index) => `cell ${index + 1} of ${cells.length} on ${name}`);

/** @param {number} count */
const cellCount = (count) => (count === 1 ? "1 cell" : `${count} cells`);

/** @param {number} ratio */
const times = (ratio) => (ratio === 2 ? "double" : `${ratio} times`);

/** @type {(rules: Wire.Rule[], type: Wire.Rule["type"]) => boolean} */
const has = (rules, type) => rules.some((rule) => rule.type === type);

/**
 * The sentence for rules of which all, none or only some are the plain form.
 * @template Rule
 * @param {(rule: Rule) => boolean} isPlain @param {Record<"all" | "none" | "some", string>} sentences
 * @returns {(rules: Rule[]) => string}
 */
const byForm = (isPlain, sentences) => (rules) =>
  sentences[rules.every(isPlain) ? "all" : rules.some(isPlain) ? "some" : "none"];

/**
 * For rules whose sentences all hold at once.
 * @template Rule  @param {(rule: Rule) => string} sentence  @returns {(rules: Rule[]) => string}
 */
const eachOnce = (sentence) => (rules) => [...new Set(rules.map(sentence))].join(" ");

/** Players know these two together as one rule. @param {Wire.Rule[]} rules */
const allDots = (rules) =>
  has(rules, "non_consecutive") && has(rules, "negative_ratio") ? "All dots are given" : undefined;

/** @type {{[Type in Wire.Rule["type"]]: RuleTexts<Extract<Wire.Rule, {type: Type}>>}} */
export const ruleTexts = {
  diagonal: {
    name: "Diagonal",
    sentence: () => "No digit repeats on a marked diagonal.",
    inCell: ({ cells }) =>
      cells.includes(0) ? "on the diagonal from top left" : "on the diagonal from top right",
  },
  extra_region: {
    name: "Extra region",
    sentence: () => "No digit repeats in a shaded region.",
    inCell: ({ cells }, cell, size) =>
      inArea(`an extra region of ${cellCount(cells.length)}`, cells, cell, size),
  },
  disjoint_groups: {
    name: "Disjoint groups",
    sentence: () => "Cells at the same place in their boxes hold different digits.",
  },
  anti_knight: {
    name: "Anti-knight",
    sentence: () => ANTI_KNIGHT,
  },
  anti_king: {
    name: "Anti-king",
    sentence: () => "Cells that touch, even at a corner, hold different digits.",
  },
  non_consecutive: {
    name: "Non-consecutive",
    nameAmong: (rules) =>
      allDots(rules) ?? (has(rules, "white_dot") ? "All white dots are given" : undefined),
    sentence: eachOnce(({ exempt }) =>
      exempt?.length
        ? "Side-by-side digits without a dot between them never differ by 1."
        : NON_CONSECUTIVE,
    ),
  },
  cage: {
    name: "Killer cage",
    sentence: byForm(({ sum }) => Boolean(sum), {
      all: CAGE,
      none: "No digit repeats in a cage.",
      some: "A cage’s digits do not repeat, and add up to its small number if it has one.",
    }),
    inCell: ({ cells, sum }, cell, size) =>
      inArea(
        `a cage of ${cellCount(cells.length)} ${sum ? `with sum ${sum}` : "without a sum"}`,
        cells,
        cell,
        size,
      ),
  },
  odd: {
    name: "Odd",
    sentence: () => "A cell with a grey circle holds an odd digit.",
    inCell: () => "must be odd",
  },
  even: {
    name: "Even",
    sentence: () => "A cell with a grey square holds an even digit.",
    inCell: () => "must be even",
  },
  restricted: {
    name: "Restricted cell",
    sentence: () => "A cell with small printed digits holds one of them.",
    inCell: ({ digits }) => `must be one of ${digits.map(symbol).join(" ")}`,
  },
  thermometer: {
    name: "Thermometer",
    sentence: () => THERMOMETER,
    inCell: ({ cells }, cell, size) =>
      along(cells, cell, size, (index) =>
        index
          ? `cell ${index + 1} of ${cells.length} on a thermometer`
          : `bulb of a thermometer of ${cellCount(cells.length)}`,
      ),
  },
  arrow: {
    name: "Arrow",
    sentence: byForm(({ circle }) => circle.length === 1, {
      all: "The digits on an arrow add up to the digit in its circle, and may repeat.",
      none: "The digits on an arrow add up to the number in its pill, and may repeat.",
      some: "The digits on an arrow add up to the number in its circle or pill, and may repeat.",
    }),
    inCell({ cells, circle }, cell, size) {
      const length = cells.length - 1;
      const arrow = `an arrow of ${cellCount(length)}`;
      const head =
        circle.length > 1
          ? `digit ${circle.indexOf(cell) + 1} of ${circle.length} in the pill of ${arrow}`
          : `circle of ${arrow}`;
      const place = (/** @type {number} */ index) =>
        index ? `cell ${index} of ${length} on an arrow` : head;
      return along(cells, cell, size, place) || head;
    },
  },
  white_dot: {
    name: "White dot",
    sentence: byForm(({ difference = 1 }) => difference === 1, {
      all: "Digits with a white dot between them differ by 1.",
      none: "Digits with a numbered white dot between them differ by that number.",
      some: "Digits with a white dot between them differ by its number, or by 1 if it has none.",
    }),
    inCell: ({ cells, difference = 1 }, cell, size) =>
      `white dot, differs by ${difference} from ${partner(cells, cell, size)}`,
  },
  black_dot: {
    name: "Black dot",
    sentence: byForm(({ ratio = 2 }) => ratio === 2, {
      all: "Of two digits with a black dot between them, one is double the other.",
      none: "Across a numbered black dot, one digit is that many times the other.",
      some: "Across a black dot, one digit is the other times the dot’s number, or double it if the dot has none.",
    }),
    inCell: ({ cells, ratio = 2 }, cell, size) =>
      `black dot with ${partner(cells, cell, size)}, one is ${times(ratio)} the other`,
  },
  negative_ratio: {
    name: "All black dots are given",
    nameAmong: allDots,
    sentence: eachOnce(
      ({ ratio = 2 }) =>
        `Of side-by-side digits without a dot, neither is ${times(ratio)} the other.`,
    ),
  },
  xv: {
    name: "X and V",
    sentence: () => X_AND_V,
    inCell: ({ cells, sum }, cell, size) =>
      `${sum === 10 ? "X" : "V"}, adds up to ${sum} with ${partner(cells, cell, size)}`,
  },
  negative_xv: {
    name: "Every X and V is given",
    sentence: () => "Side-by-side digits without an X or a V never add up to 10 or 5.",
  },
  little_killer: {
    name: "Little killer",
    sentence: () =>
      "A number with an arrow, outside the grid, is the sum of the diagonal that it points along, where digits may repeat.",
    inCell: ({ cells, sum }, cell, size) =>
      onLine(`a diagonal with outside sum ${sum}`, cells, cell, size),
  },
  sandwich: {
    name: "Sandwich",
    sentence: (_, size) =>
      `A number beside a row or column is the sum of the digits between its 1 and ${size}.`,
    inCell: ({ cells: [first, second], sum }) =>
      `sandwich sum ${sum} for this ${second - first === 1 ? "row" : "column"}`,
  },
  palindrome: {
    name: "Palindrome",
    sentence: () => "A palindrome line reads the same from both ends.",
    inCell: ({ cells }, cell, size) => onLine("a palindrome line", cells, cell, size),
  },
  between: {
    name: "Between line",
    sentence: () => "Digits on a line with a circle at each end lie between the circles’ digits.",
    inCell: ({ cells }, cell, size) =>
      along(cells, cell, size, (index) =>
        index === 0 || index === cells.length - 1
          ? `circle at an end of a between line of ${cellCount(cells.length)}`
          : `cell ${index + 1} of ${cells.length} on a between line`,
      ),
  },
  renban: {
    name: "Renban line",
    sentence: () => "A renban line holds consecutive digits, in any order and with no repeat.",
    inCell: ({ cells }, cell, size) => onLine("a renban line", cells, cell, size),
  },
  region_sum: {
    name: "Region sum line",
    sentence: () => "A region sum line has the same sum in each region that it passes through.",
    inCell: ({ cells }, cell, size) => onLine("a region sum line", cells, cell, size),
  },
  zipper: {
    name: "Zipper line",
    sentence: () =>
      "On a zipper line, every two digits equally far from the middle have the same sum, which is the middle digit if there is one.",
    inCell: ({ cells }, cell, size) => onLine("a zipper line", cells, cell, size),
  },
  whispers: {
    name: "Whisper line",
    sentence(rules, size) {
      const differences = rules.map(({ difference }) => difference);
      const [usual, least] = [Math.ceil(size / 2), Math.min(...differences)];
      if (differences.every((each) => each === usual))
        return `Neighbours on a whisper line differ by at least ${usual}.`;
      return differences.includes(usual)
        ? `Neighbours on a whisper line differ by at least the number on it, or by at least ${usual} if it has none.`
        : `Neighbours on a whisper line differ by at least the number on it: ${least}+ means ${least} or more.`;
    },
    inCell: ({ cells, difference }, cell, size) =>
      onLine(`a whisper line with differences of at least ${difference}`, cells, cell, size),
  },
  minimum: {
    name: "Minimum",
    sentence: () => "A cell whose arrows point inwards is less than each unmarked cell beside it.",
    inCell: () => "minimum cell",
  },
  maximum: {
    name: "Maximum",
    sentence: () => "A cell whose arrows point outwards is more than each unmarked cell beside it.",
    inCell: () => "maximum cell",
  },
  quadruple: {
    name: "Quadruple",
    sentence: () =>
      "Each digit in a circle must appear in one of the four cells that the circle touches.",
    inCell({ cells, digits }, cell, size) {
      const [down, right] = offset(Math.min(...cells), cell, size);
      const corner = `${down ? "top" : "bottom"} ${right ? "left" : "right"}`;
      return `quadruple ${digits.map(symbol).join(" ")} at the ${corner} corner`;
    },
  },
  clone: {
    name: "Clone",
    sentence: () => "Two clones hold the same digits in the same places.",
    inCell({ cells, copy }, cell, size) {
      const twins = [copy[cells.indexOf(cell)], cells[copy.indexOf(cell)]];
      const places = twins.flatMap((twin) => (twin === undefined ? [] : where(cell, twin, size)));
      return `clone, same digit as the cell ${lists.format(places)}`;
    },
  },
};

/** @type {Record<Wire.Variant, {name: string, rule?: string}>} `rule` holds for every puzzle of it. */
export const variantTexts = {
  classic: { name: "Classic" },
  killer: {
    name: "Killer",
    rule: CAGE,
  },
  thermo: {
    name: "Thermo",
    rule: THERMOMETER,
  },
  arrow: {
    name: "Arrow",
    rule: "The digits on an arrow add up to the number in its circle, and may repeat.",
  },
  kropki: {
    name: "Kropki",
    rule: "Digits with a white dot between them differ by 1. With a black dot, one is double the other. If all dots are given, the game says so.",
  },
  xv: { name: "XV", rule: `${X_AND_V} If every X and V is given, the game says so.` },
  diagonal: { name: "Diagonal", rule: "No digit repeats along either of the two long diagonals." },
  windoku: { name: "Windoku", rule: "No digit repeats in a shaded window." },
  "odd-even": {
    name: "Odd-even",
    rule: "A cell with a grey circle holds an odd digit, and one with a grey square an even digit.",
  },
  "anti-knight": {
    name: "Anti-knight",
    rule: ANTI_KNIGHT,
  },
  "non-consecutive": {
    name: "Non-consecutive",
    rule: NON_CONSECUTIVE,
  },
  any: {
    name: "Any variant",
    rule: "Each puzzle may have rules of its own. They are named beside the board when it starts.",
  },
};

export const rulesPanelTexts = {
  title: "Rules",
  by: (/** @type {Node} */ author) => ["by ", author],
  settersText: "In the setter’s words",
  classic: (/** @type {number} */ size) =>
    `As always, every row, column and thickly outlined area holds each digit from 1 to ${symbol(size)} once.`,
  letters: (/** @type {number} */ size) =>
    `Letters count on from 9: A is 10, and so on up to ${symbol(size)}, which is ${size}.`,
  /** @type {(names: string[], more: number) => string} */
  names(names, more) {
    const listed = names.join(" · ") || "Classic";
    return more ? `${listed} · ${more}\u00a0more` : listed;
  },
  spoken: (/** @type {string[]} */ names) => `Rules: ${lists.format(names) || "Classic"}.`,
};

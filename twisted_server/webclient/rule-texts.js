/**
 * The part of the catalogue that is about the rules of variants. `texts.js` takes it in.
 *
 * `sentence` states a rule for every mark of its sort, so that rules with equal sentences are listed
 * once. `inCell` is what a screen reader says in a cell that the rule's mark touches. A rule that
 * has no mark has no `inCell`.
 */

import { symbol } from "./model/symbols.js";

/**
 * @template Rule
 * @typedef {object} RuleTexts
 * @property {string} name
 * @property {(rule: Rule, size: number) => string} sentence
 * @property {(rule: Rule, cell: number, size: number) => string} [inCell]
 */

const lists = new Intl.ListFormat("en-GB");

/** The eight cells around one, row by row. */
const NEIGHBOURS = [
  ["above left", "above", "above right"],
  ["on the left", "", "on the right"],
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
  return sides.length ? `in ${name}, which goes on ${lists.format(sides)}` : `in ${name}`;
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

/** @type {Record<string, RuleTexts<any>>} */
export const ruleTexts = {
  diagonal: {
    name: "Diagonal",
    sentence: () => "No digit repeats along a marked diagonal.",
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
    sentence: () => "Cells at the same place in their boxes never hold the same digit.",
  },
  anti_knight: {
    name: "Anti-knight",
    sentence: () =>
      "Cells a chess knight’s move apart (two cells one way, then one to the side) never hold the same digit.",
  },
  anti_king: {
    name: "Anti-king",
    sentence: () => "Cells that touch, even at a corner, never hold the same digit.",
  },
  non_consecutive: {
    name: "Non-consecutive",
    sentence: ({ exempt }) =>
      exempt?.length
        ? "Digits in cells that share a side never differ by 1, unless a dot joins them."
        : "Digits in cells that share a side never differ by 1.",
  },
  cage: {
    name: "Killer cage",
    sentence: ({ sum }) =>
      sum
        ? "The digits in a dashed cage add up to the small number in its corner, and none repeats."
        : "No digit repeats in a dashed cage that has no number.",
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
    sentence: () => "A cell with small printed digits holds one of those digits.",
    inCell: ({ digits }) => `must be one of ${digits.map(symbol).join(" ")}`,
  },
  thermometer: {
    name: "Thermometer",
    sentence: () => "Along a thermometer, the digits get bigger from the round bulb to the tip.",
    inCell: ({ cells }, cell, size) =>
      along(cells, cell, size, (index) =>
        index
          ? `cell ${index + 1} of ${cells.length} on a thermometer`
          : `bulb of a thermometer of ${cellCount(cells.length)}`,
      ),
  },
  arrow: {
    name: "Arrow",
    sentence: ({ circle }) =>
      circle.length > 1
        ? "The digits along an arrow add up to the number in its pill, read from left to right or downwards."
        : "The digits along an arrow add up to the digit in its circle.",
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
    sentence: ({ difference = 1 }) => `Digits joined by a white dot differ by ${difference}.`,
    inCell: ({ cells, difference = 1 }, cell, size) =>
      `white dot, differs by ${difference} from ${partner(cells, cell, size)}`,
  },
  black_dot: {
    name: "Black dot",
    sentence: ({ ratio = 2 }) =>
      `Of two digits joined by a black dot, one is ${times(ratio)} the other.`,
    inCell: ({ cells, ratio = 2 }, cell, size) =>
      `black dot with ${partner(cells, cell, size)}, one is ${times(ratio)} the other`,
  },
  negative_ratio: {
    name: "All black dots are given",
    sentence: ({ ratio = 2 }) =>
      `Where cells share a side and no dot joins them, one digit is never ${times(ratio)} the other.`,
  },
  xv: {
    name: "X and V",
    sentence: ({ sum }) =>
      sum === 10 ? "Digits joined by an X add up to 10." : "Digits joined by a V add up to 5.",
    inCell: ({ cells, sum }, cell, size) =>
      `${sum === 10 ? "X" : "V"}, adds up to ${sum} with ${partner(cells, cell, size)}`,
  },
  negative_xv: {
    name: "Every X and V is given",
    sentence: () =>
      "Where cells share a side and no X or V joins them, their digits never add up to 10 or to 5.",
  },
  little_killer: {
    name: "Little killer",
    sentence: () =>
      "A number with a small arrow outside the grid is the sum of the digits on the diagonal that it points along.",
    inCell: ({ cells, sum }, cell, size) =>
      onLine(`a diagonal with outside sum ${sum}`, cells, cell, size),
  },
  sandwich: {
    name: "Sandwich",
    sentence: (_, size) =>
      `A number beside a row or column is the sum of the digits between the 1 and the ${symbol(size)} in it.`,
    inCell: ({ cells: [first, second], sum }) =>
      `sandwich sum ${sum} for this ${second - first === 1 ? "row" : "column"}`,
  },
  palindrome: {
    name: "Palindrome",
    sentence: () => "The digits on a grey line read the same from both ends.",
    inCell: ({ cells }, cell, size) => onLine("a palindrome line", cells, cell, size),
  },
  between: {
    name: "Between line",
    sentence: () =>
      "Each digit on a line between two circles is bigger than the digit in one circle and smaller than the digit in the other.",
    inCell: ({ cells }, cell, size) =>
      along(cells, cell, size, (index) =>
        index === 0 || index === cells.length - 1
          ? `circle at an end of a between line of ${cellCount(cells.length)}`
          : `cell ${index + 1} of ${cells.length} on a between line`,
      ),
  },
  renban: {
    name: "Renban",
    sentence: () =>
      "A purple line holds a run of digits without gaps or repeats, in any order, such as 3, 1, 2.",
    inCell: ({ cells }, cell, size) => onLine("a renban line", cells, cell, size),
  },
  region_sum: {
    name: "Region sum line",
    sentence: () =>
      "The thick borders cut a blue line into parts, and each part adds up to the same sum.",
    inCell: ({ cells }, cell, size) => onLine("a region sum line", cells, cell, size),
  },
  zipper: {
    name: "Zipper",
    sentence: () =>
      "On a zipper line, each two digits equally far from the middle add up to the same sum, which is the middle digit if there is one.",
    inCell: ({ cells }, cell, size) => onLine("a zipper line", cells, cell, size),
  },
  whispers: {
    name: "Whispers",
    sentence: ({ difference }) =>
      `Digits next to each other on a green line differ by at least ${difference}.`,
    inCell: ({ cells, difference }, cell, size) =>
      onLine(`a whispers line with differences of at least ${difference}`, cells, cell, size),
  },
  minimum: {
    name: "Minimum",
    sentence: () =>
      "A cell with arrows that point inwards is smaller than each cell beside it that has no such arrows.",
    inCell: () => "minimum cell",
  },
  maximum: {
    name: "Maximum",
    sentence: () =>
      "A cell with arrows that point outwards is bigger than each cell beside it that has no such arrows.",
    inCell: () => "maximum cell",
  },
  quadruple: {
    name: "Quadruple",
    sentence: () => "Each digit in a circle on a corner goes into one of the four cells around it.",
    inCell({ cells, digits }, cell, size) {
      const [down, right] = offset(Math.min(...cells), cell, size);
      const corner = `${down ? "top" : "bottom"} ${right ? "left" : "right"}`;
      return `quadruple ${digits.map(symbol).join(" ")} at the ${corner} corner`;
    },
  },
  clone: {
    name: "Clone",
    sentence: () => "Two shaded shapes that match hold the same digits in the same places.",
    inCell({ cells, copy }, cell, size) {
      const twins = [copy[cells.indexOf(cell)], cells[copy.indexOf(cell)]];
      const places = twins.flatMap((twin) => (twin === undefined ? [] : where(cell, twin, size)));
      return `clone, same digit as the cell ${lists.format(places)}`;
    },
  },
};

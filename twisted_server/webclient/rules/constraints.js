/**
 * The four kinds of constraint in which every rule states itself, as in `puzzles/constraints`.
 * Each is judged alone, so a conflict gives away no more than the rules say.
 */

/**
 * @typedef {object} Constraint
 * @property {number[]} cells
 * @property {(digits: number[], size: number) => number[]} broken
 *   Those of its cells that break it, given their digits, with 0 for an empty one.
 * @property {boolean} [isDistinct]
 */

/** @param {number} first @param {number} last */
export const span = (first, last) =>
  Array.from({ length: last - first + 1 }, (_, at) => first + at);

/** A set of digits, as one bit for each. @param {number[]} digits */
export const maskOf = (digits) => digits.reduce((mask, digit) => mask | (1 << digit), 0);

/** @param {number[]} cells @param {number[]} digits */
const filled = (cells, digits) => cells.filter((_, at) => digits[at]);

/** No digit repeats. @param {number[]} cells @returns {Constraint} */
export const distinct = (cells) => ({
  cells,
  isDistinct: true,
  broken: (digits) =>
    cells.filter(
      (_, at) => digits[at] && digits.indexOf(digits[at]) !== digits.lastIndexOf(digits[at]),
    ),
});

/**
 * Each digit limits the next. Broken at the ends of a stretch that no digits between could mend.
 * @param {number[]} cells @param {(first: number, then: number) => boolean} allows
 * @returns {Constraint}
 */
export const chain = (cells, allows) => ({
  cells,
  broken(digits, size) {
    if (!digits.some(Boolean)) return [];
    const all = span(1, size);
    const broken = [];
    /** @type {number[]} */
    let lastFilled = [];
    let possible = all;
    for (const [at, digit] of digits.entries()) {
      if (at) possible = all.filter((then) => possible.some((first) => allows(first, then)));
      if (!digit) continue;
      if (!possible.includes(digit)) broken.push(...lastFilled, cells[at]);
      [lastFilled, possible] = [[cells[at]], [digit]];
    }
    return possible.length ? broken : [...broken, ...lastFilled];
  },
});

/**
 * At least one case holds. A case has a mask of the digits that each cell may have.
 * @param {number[]} cells @param {number[][]} all @returns {Constraint}
 */
export const cases = (cells, all) => ({
  cells,
  broken: (digits) =>
    all.some((masks) => digits.every((digit, at) => !digit || (masks[at] >> digit) & 1))
      ? []
      : filled(cells, digits),
});

/**
 * The digits, each times its weight, add up to the total.
 * Broken if the least or the most that the empty cells can add misses it.
 * @param {number[]} cells @param {number} total @returns {Constraint}
 */
export const sum = (cells, total, weights = cells.map(() => 1)) => ({
  cells,
  broken(digits, size) {
    let [least, most] = [0, 0];
    for (const [at, digit] of digits.entries()) {
      const ends = [(digit || 1) * weights[at], (digit || size) * weights[at]];
      least += Math.min(...ends);
      most += Math.max(...ends);
    }
    return least <= total && total <= most ? [] : filled(cells, digits);
  },
});

/**
 * The two have the same sum. A cell counts as often as it is listed.
 * @param {number[]} cells @param {number[]} others
 */
export function balancing(cells, others) {
  /** @type {(cell: number, among: number[]) => number} */
  const count = (cell, among) => among.filter((each) => each === cell).length;
  const weightOf = (/** @type {number} */ cell) => count(cell, cells) - count(cell, others);
  const counted = [...new Set([...cells, ...others])].filter(weightOf);
  return sum(counted, 0, counted.map(weightOf));
}

import { cases, maskOf, span } from "./constraints.js";

/** @import { Drawer } from "./drawer.js" */

/**
 * Each set of the digits from 2 to `highest` that has this sum.
 * @param {number} total @param {number} highest @returns {number[][]}
 */
function setsAddingTo(total, highest) {
  if (!total) return [[]];
  if (total >= (highest * (highest + 1)) / 2) return [];
  return span(2, Math.min(total, highest)).flatMap((digit) =>
    setsAddingTo(total - digit, digit - 1).map((rest) => [digit, ...rest]),
  );
}

/**
 * One case for each set of digits between the two ends, in each place.
 * @param {number} total @param {number} size
 */
function layouts(total, size) {
  const ends = maskOf([1, size]);
  return setsAddingTo(total, size - 1).flatMap((digits) => {
    const [inner, spare] = [maskOf(digits), size - 2 - digits.length];
    return span(0, spare).map((first) => {
      const last = first + digits.length + 1;
      return Array(size)
        .fill(~(inner | ends))
        .fill(ends, first, last + 1)
        .fill(inner, first + 1, last);
    });
  });
}

/** @type {Drawer<"sandwich">} */
export const sandwich = {
  constraints: (rule, { size }) => [cases(rule.cells, layouts(rule.sum, size))],
  shapes: (rule) => [{ is: "outside-clue", cells: rule.cells, text: String(rule.sum) }],
  sample: () => ({ digits: "---159---", rule: { cells: [3, 4, 5], sum: 5 } }),
};

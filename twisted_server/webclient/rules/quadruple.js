import { cases } from "./constraints.js";

/** @import { Drawer } from "./drawer.js" */

const ANY_DIGIT = ~0;

/** @param {number[]} items @returns {number[][]} */
function orders(items) {
  if (!items.length) return [[]];
  return items.flatMap((item, at) =>
    orders(items.filter((_, other) => other !== at)).map((rest) => [item, ...rest]),
  );
}

/** @type {Drawer<"quadruple">} */
export const quadruple = {
  constraints({ cells, digits }) {
    const masks = cells.map((_, at) => (digits[at] ? 1 << digits[at] : ANY_DIGIT));
    return [cases(cells, orders(masks))];
  },
  shapes: ({ cells, digits }) => [{ is: "disc", style: "quadruple", cells, radius: 32, digits }],
  sample: () => ({ digits: "2--7", rule: { cells: [0, 1, 2, 3], digits: [2, 7] } }),
};

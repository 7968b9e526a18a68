import { cases, maskOf, span } from "./constraints.js";

/** @import { Constraint } from "./constraints.js" */
/** @import { Drawer } from "./drawer.js" */

/** @type {(cells: number[], lowest: number, size: number) => Constraint} */
const everyOtherDigit = (cells, lowest, size) =>
  cases(cells, [[maskOf(span(lowest, size).filter((digit) => digit % 2 === lowest % 2))]]);

/** @type {Drawer<"odd">} */
export const odd = {
  constraints: ({ cells }, { size }) => [everyOtherDigit(cells, 1, size)],
  shapes: ({ cells }) => [{ is: "disc", style: "odd", cells, radius: 39 }],
  sample: () => ({ digits: "3", rule: { cells: [0] } }),
};

/** @type {Drawer<"even">} */
export const even = {
  constraints: ({ cells }, { size }) => [everyOtherDigit(cells, 2, size)],
  shapes: ({ cells }) => [{ is: "area", style: "even", cells, inset: 18 }],
  sample: () => ({ digits: "4", rule: { cells: [0] } }),
};

import { cases, maskOf } from "./constraints.js";

/** @import { Drawer } from "./drawer.js" */

/** @type {Drawer<"restricted">} */
export const restricted = {
  constraints: ({ cells, digits }) => [cases(cells, [[maskOf(digits)]])],
  shapes: ({ cells, digits }) => [{ is: "caption", cell: cells[0], digits }],
  sample: () => ({ digits: "4", rule: { cells: [0], digits: [1, 2, 4] } }),
};

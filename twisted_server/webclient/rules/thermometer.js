import { chain } from "./constraints.js";

/** @import { Drawer } from "./drawer.js" */

/** @type {Drawer<"thermometer">} */
export const thermometer = {
  constraints: ({ cells }) => [chain(cells, (first, then) => first < then)],
  shapes: ({ cells }) => [{ is: "thick-line", style: "thermometer", cells, bulb: true }],
  sample: () => ({ digits: "461-", rule: { cells: [2, 0, 1] } }),
};

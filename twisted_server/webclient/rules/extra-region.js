import { distinct } from "./constraints.js";

/** @import { Drawer } from "./drawer.js" */

/** @type {Drawer<"extra_region">} */
export const extraRegion = {
  constraints: ({ cells }) => [distinct(cells)],
  shapes: ({ cells }) => [{ is: "area", style: "extra-region", cells, inset: 5 }],
  sample: () => ({ digits: "----5---5", barred: [8], rule: { cells: [4, 5, 7, 8] } }),
};

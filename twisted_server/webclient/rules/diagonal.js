import { distinct } from "./constraints.js";

/** @import { Drawer } from "./drawer.js" */

/** @type {Drawer<"diagonal">} */
export const diagonal = {
  constraints: ({ cells }) => [distinct(cells)],
  shapes: ({ cells }) => [{ is: "corner-to-corner", cells }],
  sample: () => ({ digits: "5-------5", barred: [8], rule: { cells: [0, 4, 8] } }),
};

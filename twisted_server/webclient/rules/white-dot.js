import { dot } from "./dot.js";
import { onEdge } from "./pairs.js";

/** @import { Drawer } from "./drawer.js" */

/** @type {Drawer<"white_dot">} */
export const whiteDot = {
  constraints: ({ cells, difference = 1 }) =>
    onEdge(cells, (low, high) => high - low === difference),
  shapes: ({ cells, difference = 1 }) => [dot("white-dot", cells, difference, 1)],
  sample: ({ difference = 1 }) => ({
    digits: [1, 1 + difference, 0, 0],
    rule: { cells: [0, 1], difference },
  }),
};

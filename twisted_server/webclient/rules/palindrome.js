import { chain } from "./constraints.js";

/** @import { Drawer } from "./drawer.js" */

/** @type {Drawer<"palindrome">} */
export const palindrome = {
  constraints: ({ cells }) =>
    cells
      .slice(0, cells.length / 2)
      .map((cell, at) => chain([cell, cells[cells.length - 1 - at]], (a, b) => a === b)),
  shapes: ({ cells }) => [{ is: "thick-line", style: "palindrome", cells }],
  sample: () => ({ digits: "----", rule: { cells: [2, 0, 1, 3] } }),
};

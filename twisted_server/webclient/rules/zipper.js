import { balancing } from "./constraints.js";

/** @import { Drawer } from "./drawer.js" */

/** @type {Drawer<"zipper">} */
export const zipper = {
  constraints({ cells }) {
    const outer = Math.floor((cells.length - 1) / 2);
    const middle = cells.slice(outer, cells.length - outer);
    return cells
      .slice(0, outer)
      .map((cell, at) => balancing([cell, cells[cells.length - 1 - at]], middle));
  },
  shapes: ({ cells }) => [{ is: "thick-line", style: "zipper", cells, pattern: "strokes" }],
  sample: () => ({ digits: "----", rule: { cells: [2, 0, 1, 3] } }),
};

import { chain } from "./constraints.js";

/** @import { Drawer } from "./drawer.js" */
/** @import { Shape } from "./drawing/shapes.js" */

/** @type {Drawer<"whispers">} */
export const whispers = {
  constraints: ({ cells, difference }) => [chain(cells, (a, b) => Math.abs(a - b) >= difference)],
  shapes({ cells, difference }, size) {
    /** @type {Shape} */
    const line = { is: "thick-line", style: "whispers", cells, pattern: "zigzag" };
    if (difference === Math.ceil(size / 2)) return [line];
    return [
      line,
      {
        is: "disc",
        style: "on-edge",
        cells: cells.slice(0, 2),
        radius: 21,
        text: `${difference}+`,
      },
    ];
  },
  sample: () => ({ digits: "----", rule: { cells: [2, 0, 1, 3], difference: 1 } }),
};

import { balancing } from "./constraints.js";

/** @import { Drawer } from "./drawer.js" */

/** @type {Drawer<"arrow">} */
export const arrow = {
  constraints({ cells, circle }) {
    const number = circle.flatMap((cell, at) => Array(10 ** (circle.length - 1 - at)).fill(cell));
    return [balancing(cells.slice(1), number)];
  },
  shapes: ({ cells, circle }) => [{ is: "thin-line", style: "arrow", cells, start: circle }],
  sample: ({ circle = [] }) =>
    circle.length > 1
      ? { digits: "----", rule: { cells: [0, 2, 3], circle: [0, 1] } }
      : { digits: "347-", rule: { cells: [2, 0, 1], circle: [2] } },
};

import { onEdge, onUnmarkedEdges } from "./pairs.js";

/** @import { Drawer } from "./drawer.js" */

/** @type {Drawer<"xv">} */
export const xv = {
  constraints: (rule) => onEdge(rule.cells, (low, high) => low + high === rule.sum),
  shapes: (rule) => [
    {
      is: "disc",
      style: "on-edge xv",
      cells: rule.cells,
      radius: 16,
      text: rule.sum === 5 ? "V" : "X",
    },
  ],
  sample: (rule) => ({
    digits: rule.sum === 5 ? "14--" : "37--",
    rule: { cells: [0, 1], sum: rule.sum ?? 10 },
  }),
};

/** @type {Drawer<"negative_xv">} */
export const negativeXV = {
  constraints: (rule, { size }) =>
    onUnmarkedEdges(rule, size, (low, high) => [5, 10].includes(low + high)),
  sample: () => ({ digits: "372-", barred: [1, 2] }),
};

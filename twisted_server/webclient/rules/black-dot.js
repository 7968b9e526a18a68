import { dot } from "./dot.js";
import { onEdge, onUnmarkedEdges } from "./pairs.js";

/** @import { Drawer } from "./drawer.js" */

/** @param {number} ratio */
const examples = (ratio) => (ratio === 2 ? [3, 6, 0, 0] : [1, ratio, 0, 0]);

/** @type {Drawer<"black_dot">} */
export const blackDot = {
  constraints: ({ cells, ratio = 2 }) => onEdge(cells, (low, high) => high === low * ratio),
  shapes: ({ cells, ratio = 2 }) => [dot("black-dot", cells, ratio, 2)],
  sample: ({ ratio = 2 }) => ({ digits: examples(ratio), rule: { cells: [0, 1], ratio } }),
};

/** @type {Drawer<"negative_ratio">} */
export const negativeRatio = {
  constraints: ({ exempt, ratio = 2 }, { size }) =>
    onUnmarkedEdges({ exempt }, size, (low, high) => high === low * ratio),
  sample: ({ ratio = 2 }) => ({ digits: examples(ratio), barred: [1] }),
};

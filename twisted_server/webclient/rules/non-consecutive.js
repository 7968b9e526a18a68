import { onUnmarkedEdges } from "./pairs.js";

/** @import { Drawer } from "./drawer.js" */

/** @type {Drawer<"non_consecutive">} */
export const nonConsecutive = {
  constraints: (rule, { size }) => onUnmarkedEdges(rule, size, (low, high) => high - low === 1),
  sample: () => ({ digits: "564-", barred: [1, 2] }),
};

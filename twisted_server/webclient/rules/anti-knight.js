import { distinct } from "./constraints.js";
import { pairsApart } from "./pairs.js";

/** @import { Drawer } from "./drawer.js" */

/** @type {Drawer<"anti_knight">} */
export const antiKnight = {
  constraints: (_, { size }) => pairsApart(size, [1, -2], [1, 2], [2, -1], [2, 1]).map(distinct),
  sample: () => ({ digits: "5----5-5-", barred: [5, 7] }),
};

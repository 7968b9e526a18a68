import { distinct } from "./constraints.js";
import { pairsApart } from "./pairs.js";

/** @import { Drawer } from "./drawer.js" */

/** @type {Drawer<"anti_king">} */
export const antiKing = {
  constraints: (_, { size }) => pairsApart(size, [1, -1], [1, 1]).map(distinct),
  sample: () => ({ digits: "5--5", barred: [3] }),
};

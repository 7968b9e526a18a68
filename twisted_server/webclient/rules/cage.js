import { distinct, sum } from "./constraints.js";

/** @import { Drawer } from "./drawer.js" */

/** @type {Drawer<"cage">} */
export const cage = {
  constraints: (cage) => [distinct(cage.cells), ...(cage.sum ? [sum(cage.cells, cage.sum)] : [])],
  shapes: (cage) => [{ is: "outline", cells: cage.cells, text: String(cage.sum ?? "") }],
  sample(cage) {
    const isBare = cage.cells?.length && !cage.sum;
    return { digits: "124-", rule: { cells: [0, 1, 2], sum: isBare ? undefined : 7 } };
  },
};

import { sum } from "./constraints.js";

/** @import { Drawer } from "./drawer.js" */

/** @type {Drawer<"little_killer">} */
export const littleKiller = {
  constraints: (rule) => [sum(rule.cells, rule.sum)],
  shapes: (rule) => [{ is: "outside-clue", cells: rule.cells, text: String(rule.sum) }],
  sample: () => ({ digits: "2--5", rule: { cells: [0, 3], sum: 7 } }),
};

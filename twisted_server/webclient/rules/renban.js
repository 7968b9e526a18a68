import { cases, distinct, maskOf, span } from "./constraints.js";

/** @import { Drawer } from "./drawer.js" */

/** @type {Drawer<"renban">} */
export const renban = {
  constraints(rule, { size }) {
    const cells = [...new Set(rule.cells)];
    const runs = span(1, size - cells.length + 1).map((low) =>
      cells.map(() => maskOf(span(low, low + cells.length - 1))),
    );
    return [distinct(cells), cases(cells, runs)];
  },
  shapes: ({ cells }) => [{ is: "thick-line", style: "renban", cells, pattern: "hollow" }],
  sample: () => ({ digits: "----", rule: { cells: [2, 0, 1, 3] } }),
};

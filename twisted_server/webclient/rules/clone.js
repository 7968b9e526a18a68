import { chain } from "./constraints.js";

/** @import { Drawer } from "./drawer.js" */

/** @type {Drawer<"clone">} */
export const clone = {
  constraints: ({ cells, copy }) =>
    cells.map((cell, at) => chain([cell, copy[at]], (a, b) => a === b)),
  shapes({ cells, copy }, size) {
    const offsets = cells.map((cell, at) =>
      String([copy[at] - cell, (copy[at] % size) - (cell % size)]),
    );
    // Where the copy is turned or mirrored, only a letter for each pair shows what matches.
    const parts =
      new Set(offsets).size === 1 ? [[cells, copy]] : cells.map((cell, at) => [[cell], [copy[at]]]);
    return parts.map(([cells, copy]) => ({ is: "area", style: "clone", cells, inset: 7, copy }));
  },
  sample: () => ({ digits: "27-----27", rule: { cells: [0, 1], copy: [7, 8] } }),
};

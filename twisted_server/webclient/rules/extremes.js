import { chain } from "./constraints.js";
import { edges } from "./pairs.js";

/** @import { Drawer } from "./drawer.js" */
/** @import { Shape } from "./drawing/shapes.js" */

/**
 * All the cells with one mark are one rule, because they are not compared with each other.
 * @param {number[]} cells @param {number} size
 * @param {(marked: number, other: number) => boolean} allows
 */
const besideMarks = (cells, size, allows) =>
  edges(size)
    .flatMap(([one, other]) => [
      [one, other],
      [other, one],
    ])
    .filter(([marked, other]) => cells.includes(marked) && !cells.includes(other))
    .map((pair) => chain(pair, allows));

/** @type {(cells: number[], pointOut: boolean) => Shape[]} */
const shaded = (cells, pointOut) => [
  { is: "area", style: pointOut ? "maximum" : "minimum", cells, inset: 0 },
  { is: "chevrons", cells, pointOut },
];

/** @type {Drawer<"minimum">} */
export const minimum = {
  constraints: ({ cells }, { size }) => besideMarks(cells, size, (marked, other) => marked < other),
  shapes: ({ cells }) => shaded(cells, false),
  sample: () => ({ digits: "-5-728-4-", rule: { cells: [4] } }),
};

/** @type {Drawer<"maximum">} */
export const maximum = {
  constraints: ({ cells }, { size }) => besideMarks(cells, size, (marked, other) => marked > other),
  shapes: ({ cells }) => shaded(cells, true),
  sample: () => ({ digits: "-5-782-4-", rule: { cells: [4] } }),
};

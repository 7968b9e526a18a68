/** The pairs of cells that several rules are about. */

import { chain, span } from "./constraints.js";

/** @typedef {(low: number, high: number) => boolean} Relation */

/**
 * Each cell with the one so many rows down and columns right of it, where there is one.
 * @param {number} size @param {number[][]} offsets
 */
export const pairsApart = (size, ...offsets) =>
  span(0, size * size - 1).flatMap((cell) =>
    offsets.flatMap(([down, right]) => {
      const [other, column] = [cell + down * size + right, (cell % size) + right];
      return column >= 0 && column < size && other < size * size ? [[cell, other]] : [];
    }),
  );

/** Every two cells that are side by side, the earlier first. @param {number} size */
export const edges = (size) => pairsApart(size, [0, 1], [1, 0]);

/** What a mark between two cells asks. @param {number[]} cells @param {Relation} allows */
export const onEdge = (cells, allows) => [
  chain(cells, (a, b) => a !== b && allows(Math.min(a, b), Math.max(a, b))),
];

/**
 * What no two neighbours may do, except those that have a mark between them.
 * @param {{exempt?: number[][]}} rule @param {number} size @param {Relation} forbids
 */
export function onUnmarkedEdges({ exempt = [] }, size, forbids) {
  const marked = new Set(exempt.map(String));
  return edges(size)
    .filter((edge) => !marked.has(String(edge)))
    .map((edge) => chain(edge, (a, b) => a === b || !forbids(Math.min(a, b), Math.max(a, b))));
}

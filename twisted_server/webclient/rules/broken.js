/** @import { Puzzle } from "../model/puzzle.js" */

/**
 * The rules that a cell's digit breaks, apart from the classic ones.
 * @param {Pick<Puzzle, "geometry" | "values" | "conflicts">} puzzle @param {number} cell
 * @returns {Wire.Rule[]}
 */
export function rulesBrokenAt({ geometry, values, conflicts }, cell) {
  if (!conflicts.has(cell)) return [];
  const digitIn = (/** @type {number} */ each) => Math.max(values[each], 0);
  const rules = geometry.constraints.flatMap(({ rule, cells, broken }) =>
    rule && cells.includes(cell) && broken(cells.map(digitIn), geometry.size).includes(cell)
      ? [rule]
      : [],
  );
  return [...new Set(rules)];
}

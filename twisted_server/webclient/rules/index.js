/**
 * The rules that a sudoku may have beyond the classic ones. Each has a drawer here, which says what
 * it forbids and how it looks, as its file in `puzzles/rules` does. Nothing else asks which it is.
 */

import { antiKing } from "./anti-king.js";
import { antiKnight } from "./anti-knight.js";
import { arrow } from "./arrow.js";
import { between } from "./between.js";
import { blackDot, negativeRatio } from "./black-dot.js";
import { cage } from "./cage.js";
import { clone } from "./clone.js";
import { diagonal } from "./diagonal.js";
import { disjointGroups } from "./disjoint-groups.js";
import { extraRegion } from "./extra-region.js";
import { maximum, minimum } from "./extremes.js";
import { littleKiller } from "./little-killer.js";
import { nonConsecutive } from "./non-consecutive.js";
import { palindrome } from "./palindrome.js";
import { even, odd } from "./parity.js";
import { quadruple } from "./quadruple.js";
import { regionSum } from "./region-sum.js";
import { renban } from "./renban.js";
import { restricted } from "./restricted.js";
import { sandwich } from "./sandwich.js";
import { thermometer } from "./thermometer.js";
import { whispers } from "./whispers.js";
import { whiteDot } from "./white-dot.js";
import { negativeXV, xv } from "./xv.js";
import { zipper } from "./zipper.js";

/** @import { Drawer } from "./drawer.js" */

/** @type {{[Type in Wire.Rule["type"]]: Drawer<Type>}} */
const DRAWERS = {
  diagonal,
  extra_region: extraRegion,
  disjoint_groups: disjointGroups,
  anti_knight: antiKnight,
  anti_king: antiKing,
  non_consecutive: nonConsecutive,
  cage,
  odd,
  even,
  restricted,
  thermometer,
  arrow,
  white_dot: whiteDot,
  black_dot: blackDot,
  negative_ratio: negativeRatio,
  xv,
  negative_xv: negativeXV,
  little_killer: littleKiller,
  sandwich,
  palindrome,
  between,
  minimum,
  maximum,
  quadruple,
  clone,
  renban,
  whispers,
  region_sum: regionSum,
  zipper,
};

export const RULE_TYPES = /** @type {Wire.Rule["type"][]} */ (Object.keys(DRAWERS));

/** @param {Pick<Wire.Rule, "type">} rule */
const drawerOf = ({ type }) => /** @type {Drawer<Wire.Rule["type"]>} */ (DRAWERS[type]);

/** @param {Wire.Rule} rule @param {{size: number, regions: number[]}} grid */
export const constraintsOf = (rule, grid) => drawerOf(rule).constraints(rule, grid);

/** @param {Wire.Rule} rule @param {number} size */
export const shapesOf = (rule, size) => drawerOf(rule).shapes?.(rule, size) ?? [];

/**
 * A small grid that shows a rule of this sort at work.
 * @param {Pick<Wire.Rule, "type">} rule A rule as it was dealt, or only its type.
 */
export function sampleOf(rule) {
  const {
    digits,
    barred = [],
    rule: fields,
  } = drawerOf(rule).sample(/** @type {Wire.Rule} */ (rule));
  const rules = [/** @type {Wire.Rule} */ ({ type: rule.type, ...fields })];
  const values = [...digits].map((digit) => Number(digit) || 0);
  return { size: Math.sqrt(values.length), values, barred, rules };
}

/** The cells that a rule is marked on. @param {Wire.Rule} rule @returns {number[]} */
export function markedCells(rule) {
  const { cells = [], circle = [], copy = [] } = /** @type {Record<string, any>} */ (rule);
  return [...cells, ...circle, ...copy];
}

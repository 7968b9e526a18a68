import type { Constraint } from "./constraints.js";
import type { Shape } from "./drawing/shapes.js";

/** A small grid that shows a rule at work. */
export type Sample<Rule> = {
  /** The cells of a square grid. In a string, a hyphen is an empty one. */
  digits: string | number[];
  /** The cells whose digits the rule forbids. */
  barred?: number[];
  /** The fields that put the rule on this grid. */
  rule?: Partial<Rule>;
};

/** All that the browser knows of one type of rule, but for its words. */
export type Drawer<Type, Rule = Extract<Wire.Rule, { type: Type }>> = {
  constraints(rule: Rule, grid: { size: number; regions: number[] }): Constraint[];
  shapes?(rule: Rule, size: number): Shape[];
  /** A sample of the same sort as this rule, of which only the type may be known. */
  sample(rule: Partial<Rule>): Sample<Rule>;
};

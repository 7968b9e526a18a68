import { Geometry, range } from "../../model/geometry.js";
import { CELL } from "../../rules/drawing/marks.js";
import { sampleOf } from "../../rules/index.js";
import { svg } from "../dom.js";
import { gridLines, lettering } from "./grid-drawing.js";
import { figureOf, ruleLayer } from "./rule-layers.js";

/** Room for the width of the frame, in cells. */
const RIM = 0.05;

/**
 * A small picture of a rule at work, to stand beside its sentence.
 * @param {Pick<Wire.Rule, "type">} rule A rule as it was dealt, or only its type.
 */
export function ruleSample(rule) {
  const sample = sampleOf(rule);
  const { size, values, barred } = sample;
  // Only a grid of 4 by 4 is large enough for boxes.
  const boxOf = (/** @type {number} */ cell) => (cell % 4 > 1 ? 1 : 0) + (cell > 7 ? 2 : 0);
  const regions = range(size * size).map((cell) => (size === 4 ? boxOf(cell) : 0));
  const geometry = new Geometry({ size, regions });
  const { under, over, bounds } = figureOf(sample);
  const [left, top, right, bottom] = bounds.map((edge) => edge / CELL);
  const viewBox = [left - RIM, top - RIM, right - left + 2 * RIM, bottom - top + 2 * RIM].join(" ");
  const bars = barred.map(
    (cell) => `M${geometry.column(cell) + 0.15} ${geometry.row(cell) + 0.85}l.7 -.7`,
  );
  return svg(
    "svg",
    { class: "drawing rule-sample", viewBox, "aria-hidden": true },
    svg("rect", { width: size, height: size }),
    ruleLayer(under),
    ...gridLines(geometry),
    ruleLayer(over),
    ...values.map((value, cell) => value > 0 && lettering(geometry, cell, value, "")),
    svg("path", { class: "barred", d: bars.join("") }),
  );
}

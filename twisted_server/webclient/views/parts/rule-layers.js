import { figure } from "../../rules/drawing/figure.js";
import { CELL } from "../../rules/drawing/marks.js";
import { shapesOf } from "../../rules/index.js";
import { svg } from "../dom.js";
import { symbol } from "../format.js";

/** @import { Figure } from "../../rules/drawing/figure.js" */
/** @import { Mark } from "../../rules/drawing/marks.js" */
/** @typedef {{size: number, rules: Wire.Rule[]}} Ruled */

/** @type {WeakMap<Ruled, Figure>} A board and all its side-grids share one. */
const figures = new WeakMap();

/** @param {Ruled} grid */
export function figureOf(grid) {
  const { size, rules } = grid;
  const drawn =
    figures.get(grid) ??
    figure(
      rules.flatMap((rule) => shapesOf(rule, size)),
      size,
      symbol,
    );
  figures.set(grid, drawn);
  return drawn;
}

/** Marks for a picture in which a cell is 1 by 1. @param {Mark[]} marks */
export function ruleLayer(marks) {
  const attributes = { class: "rule-layer", transform: `scale(${1 / CELL})` };
  return marks.length > 0 && svg("g", attributes, ...marks.map(element));
}

/** @param {Mark} mark */
function element(mark) {
  if ("d" in mark) return svg("path", { class: mark.style, d: mark.d });
  const { style, x, y, text, width } = mark;
  const squeezed = width ? { textLength: width, lengthAdjust: "spacingAndGlyphs" } : {};
  return svg("text", { class: style, x, y, ...squeezed }, text);
}

/**
 * Tells a grid's styles how many cells of margin the clues outside it need.
 * @template {HTMLElement | SVGElement} E  @param {E} element  @param {Ruled} grid
 */
export function withMargins(element, grid) {
  const { size } = grid;
  const [left, top, right, bottom] = figureOf(grid).bounds.map((edge, side) =>
    side < 2 ? -edge / CELL : edge / CELL - size,
  );
  const span = size + Math.max(left + right, top + bottom);
  for (const [name, value] of Object.entries({ size, span, left, top, right, bottom }))
    element.style.setProperty(`--${name}`, String(value));
  element.toggleAttribute("data-margins", span > size);
  return element;
}

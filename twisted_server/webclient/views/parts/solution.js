import { Geometry, range } from "../../model/geometry.js";
import { texts } from "../../texts.js";
import { svg } from "../dom.js";
import { symbol } from "../format.js";
import { gridLines, lettering, shading, viewBox } from "./grid-drawing.js";
import { figureOf, ruleLayer, withMargins } from "./rule-layers.js";

/**
 * A solution, marked with where the player's own grid fell short of it.
 * @param {number[]} solution @param {Wire.Sudoku | undefined} sudoku @param {number[]} [played]
 */
export function solutionGrid(solution, sudoku, played = solution) {
  const size = Math.sqrt(solution.length);
  const blank = solution.map(() => 0);
  const { givens, regions, rules } = sudoku ?? { givens: blank, regions: blank, rules: [] };
  const geometry = new Geometry({ size, regions, rules });
  const { under, over, taken } = figureOf(geometry);
  const { cells } = geometry;
  const rings = cells
    .filter((cell) => played[cell] && played[cell] !== solution[cell])
    .map((cell) =>
      svg("circle", { cx: geometry.column(cell) + 0.5, cy: geometry.row(cell) + 0.5, r: 0.42 }),
    );
  const rows = range(size).map((row) => solution.slice(row * size, (row + 1) * size).map(symbol));
  const picture = svg(
    "svg",
    {
      class: "drawing solution",
      viewBox: viewBox(geometry),
      "data-signs": taken.length > 0,
      role: "img",
      "aria-label": texts.result.solutionRows(rows),
    },
    shading(
      geometry,
      cells.filter((cell) => !played[cell]),
      "missed",
    ),
    ruleLayer(under),
    ...gridLines(geometry),
    ...rings,
    ruleLayer(over),
    ...cells.map((cell) =>
      lettering(geometry, cell, solution[cell], givens[cell] ? "given" : "found"),
    ),
  );
  return withMargins(picture, geometry);
}

import { svg } from "../dom.js";
import { gridLines, lettering, shading, viewBox } from "../parts/grid-drawing.js";
import { figureOf, ruleLayer } from "../parts/rule-layers.js";

/** @import { Puzzle } from "../../model/puzzle.js" */

/**
 * A small picture of a grid: where it is filled, and with what if the room shows that.
 *  @param {Puzzle} puzzle  @param {boolean} withDigits  @param {AbortSignal} lifetime
 */
export function sideGrid(puzzle, withDigits, lifetime) {
  const { geometry, givens } = puzzle;
  const { under, over } = figureOf(geometry);
  // No text could be read at this size.
  const paths = [...under, ...over].filter((mark) => "d" in mark);
  const filling = svg("g");

  function draw() {
    const { values } = puzzle;
    const filled = geometry.cells.filter((cell) => values[cell] && !givens[cell]);
    const digits = withDigits
      ? filled.map((cell) => lettering(geometry, cell, values[cell], ""))
      : [];
    filling.replaceChildren(shading(geometry, filled, "filled"), ...digits);
  }

  puzzle.changed.listen(draw, lifetime);
  draw();
  return svg(
    "svg",
    { class: "drawing side-grid", viewBox: viewBox(geometry), "aria-hidden": true },
    shading(
      geometry,
      geometry.cells.filter((cell) => givens[cell]),
      "clues",
    ),
    ruleLayer(paths),
    filling,
    ...gridLines(geometry),
  );
}

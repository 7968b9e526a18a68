/**
 * Lays out all the shapes of a puzzle together, so that they make room for each other.
 * This folder mirrors `puzzles/drawing`, file for file, and a test holds the two to the same marks.
 */

import { areaLetters, shading } from "./areas.js";
import { diagonalMark, thickMarks, thinMarks } from "./lines.js";
import { CELL, square } from "./marks.js";
import { outlineMarks } from "./outlines.js";
import { outsideMarks } from "./outside.js";
import { captionMark, chevronMark, discMarks, discMiddle } from "./symbols.js";

/** @import { Box, Mark } from "./marks.js" */
/** @import { Shape } from "./shapes.js" */
/** @import { Spelling } from "./symbols.js" */
/**
 * @typedef {object} Figure
 * @property {Mark[]} under The grid's lines go between these
 * @property {Mark[]} over and these.
 * @property {Box} bounds Of the grid and the clues outside it.
 * @property {Box[]} taken Where the grid has a sign or a text, which nothing may cover.
 */

/** @param {Shape[]} shapes @param {number} size @param {Spelling} symbol @returns {Figure} */
export function figure(shapes, size, symbol) {
  /** @type {<Kind extends Shape["is"]>(kind: Kind) => Extract<Shape, {is: Kind}>[]} */
  const each = (kind) => /** @type {any[]} */ (shapes.filter(({ is }) => is === kind));
  // Lines with bulbs are the widest, so the others go over them. Shading is translucent.
  const thick = each("thick-line").sort((a, b) => Number(!a.bulb) - Number(!b.bulb));
  const under = [...thickMarks(thick, size), ...each("area").map((area) => shading(area, size))];
  const signs = [];
  /** @type {Box[]} */
  const taken = [];
  const discs = each("disc");
  for (const disc of discs) {
    const middle = discMiddle(disc, discs, size);
    if (disc.cells.length === 1) under.push(...discMarks(disc, middle, symbol));
    else {
      signs.push(...discMarks(disc, middle, symbol));
      taken.push(square(middle, disc.radius));
    }
  }
  under.push(
    ...each("corner-to-corner").map((diagonal) => diagonalMark(diagonal, size)),
    ...thinMarks(each("thin-line"), size),
  );

  /** @type {Box[]} */
  const outside = [];
  const over = [
    ...outlineMarks(each("outline"), size, taken),
    ...each("chevrons").map((chevrons) => chevronMark(chevrons, size)),
    ...each("caption").map((caption) => captionMark(caption, size, symbol, taken)),
    ...areaLetters(each("area"), size, taken),
    ...signs,
    ...outsideMarks(each("outside-clue"), size, outside),
  ];
  const bounds = [0, 0, size * CELL, size * CELL].map((edge, side) =>
    (edge ? Math.max : Math.min)(edge, ...outside.map((box) => box[side])),
  );
  return { under, over, bounds, taken };
}

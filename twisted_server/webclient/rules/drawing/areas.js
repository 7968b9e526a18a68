/** Shaded areas. */

import { borders, pieces } from "./borders.js";
import { centre, label, letter, path, polyline } from "./marks.js";

/** @import { Box } from "./marks.js" */
/** @import { Area } from "./shapes.js" */

/** @param {Area} area @param {number} size */
export function shading({ style, cells, inset, copy = [] }, size) {
  const loops = [cells, copy].flatMap((each) => borders(each, size, inset));
  return path(`area ${style}`, loops.map(({ corners }) => `${polyline(corners)}z`).join(""));
}

/**
 * Where areas look alike, a letter shows which separate pieces belong together.
 * @param {Area[]} areas @param {number} size @param {Box[]} taken Gains the letters' boxes.
 */
export function areaLetters(areas, size, taken) {
  const marks = [];
  /** @type {number[]} */
  const lettered = [];
  let count = 0;
  for (const { style, cells, copy = [] } of areas) {
    const firsts = [...pieces(cells, size), ...pieces(copy, size)];
    if (firsts.length === 1 || areas.filter((other) => other.style === style).length === 1)
      continue;
    for (const cell of firsts) {
      const [x, y] = centre(cell, size);
      const right = 38 - 18 * lettered.filter((other) => other === cell).length;
      marks.push(label("letter", x + right, y - 27, letter(count)));
      taken.push([x + right - 9, y - 54, x + right + 9, y - 25]);
      lettered.push(cell);
    }
    count += 1;
  }
  return marks;
}

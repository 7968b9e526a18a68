/** The small signs in cells, on their edges and on their corners. */

import { neighbour } from "./borders.js";
import {
  arrowhead,
  centre,
  circle,
  HALF,
  heading,
  label,
  moved,
  path,
  SIDES,
  turned,
} from "./marks.js";

/** @import { Box, Point } from "./marks.js" */
/** @import { Caption, Chevrons, Disc } from "./shapes.js" */
/** @typedef {(digit: number) => string} Spelling */

const [CAPTION_WIDTH, CAPTION_CHARACTERS] = [92, 5];

/**
 * Discs on the same edge or corner stand side by side.
 * @param {Disc} disc @param {Disc[]} discs @param {number} size
 */
export function discMiddle(disc, discs, size) {
  const [first, last] = [Math.min(...disc.cells), Math.max(...disc.cells)];
  const alike = discs.filter(
    ({ cells }) => Math.min(...cells) === first && Math.max(...cells) === last,
  );
  const [start, end] = [centre(first, size), centre(last, size)];
  const spacing = 2 * Math.max(...alike.map(({ radius }) => radius)) + 2;
  const middle = moved(start, moved(end, start, -1), 0.5);
  const place = alike.indexOf(disc) - (alike.length - 1) / 2;
  return moved(middle, turned(heading(start, end)), place * spacing);
}

/** @param {Disc} disc @param {Point} middle @param {Spelling} symbol */
export function discMarks({ style, radius, text = "", digits = [] }, middle, symbol) {
  const symbols = digits.map(symbol);
  const rows = [text, symbols.slice(0, 2).join(""), symbols.slice(2).join("")].filter(Boolean);
  const labels = rows.map((row, index) => {
    const y = middle[1] + 10 + 24 * index - 12 * (rows.length - 1);
    return label(`sign ${style}`, middle[0], y, row, row.length > 2 ? 2 * radius - 20 : 0);
  });
  return [path(`disc ${style}`, circle(middle, radius)), ...labels];
}

/** @param {Chevrons} chevrons @param {number} size */
export function chevronMark({ cells, pointOut }, size) {
  const heads = cells.flatMap((cell) =>
    SIDES.map((outward, side) => {
      if ([-1, ...cells].includes(neighbour(cell, side, size))) return "";
      const tip = moved(centre(cell, size), outward, HALF - (pointOut ? 6 : 17));
      return arrowhead(tip, moved([0, 0], outward, pointOut ? 1 : -1), 11, 16);
    }),
  );
  return path("chevrons", heads.join(""));
}

/**
 * @param {Caption} caption @param {number} size @param {Spelling} symbol
 * @param {Box[]} taken Gains the caption's box.
 */
export function captionMark({ cell, digits }, size, symbol, taken) {
  const [[x, y], text] = [centre(cell, size), digits.map(symbol).join("")];
  taken.push([x - CAPTION_WIDTH / 2, y + 26, x + CAPTION_WIDTH / 2, y + HALF]);
  return label("allowed", x, y + 50, text, text.length > CAPTION_CHARACTERS ? CAPTION_WIDTH : 0);
}

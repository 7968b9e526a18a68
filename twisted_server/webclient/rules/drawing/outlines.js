/** Dashed outlines, and the texts in their gaps. */

import { borders, neighbour, pieces } from "./borders.js";
import { centre, HALF, label, letter, overlap, path, polyline } from "./marks.js";

/** @import { Box, Point } from "./marks.js" */
/** @import { Outline } from "./shapes.js" */

/** Half the period of the dashes, so that every side begins and ends in the middle of a dash. */
const INSET = 10;
const CHARACTER_WIDTH = 19;
const [TOP, RIGHT] = [0, 1];

/**
 * @param {Outline[]} outlines @param {number} size
 * @param {Box[]} taken The texts keep clear of these boxes, and add their own.
 */
export function outlineMarks(outlines, size, taken) {
  const labels = [];
  const gaps = [];
  let scattered = 0;
  for (const outline of outlines) {
    const firsts = pieces(outline.cells, size);
    const tag = firsts.length > 1 ? letter(scattered++) : "";
    for (const cell of firsts) {
      const text = cell === firsts[0] ? outline.text + tag : tag;
      if (!text) continue;
      const gap = place(text, topEdge(cell, outline.cells, size), size, taken);
      gaps.push(gap);
      taken.push(gap);
      labels.push(label("total", gap[0] + 4, gap[3] - 4, text));
    }
  }
  let sides = depthsOf(outlines)
    .flatMap((depth, index) => borders(outlines[index].cells, size, INSET + 8 * depth))
    .flatMap(({ corners }) => corners.map((each, at) => [each, corners[at + 1] ?? corners[0]]));
  for (const gap of gaps) sides = sides.flatMap((side) => outside(side, gap));
  return sides.length ? [path("dashes", sides.map(polyline).join("")), ...labels] : [];
}

/**
 * Outlines that share a cell are drawn one inside the other, up to three deep.
 * @param {Outline[]} outlines
 */
function depthsOf(outlines) {
  /** @type {number[]} */
  const depths = [];
  for (const { cells } of outlines) {
    const used = depths.filter((_, at) => outlines[at].cells.some((cell) => cells.includes(cell)));
    depths.push([0, 1].find((depth) => !used.includes(depth)) ?? 2);
  }
  return depths;
}

/**
 * The cells along the top of an outline, from its top left corner.
 * @param {number} first @param {number[]} cells @param {number} size @returns {number[]}
 */
function topEdge(first, cells, size) {
  const next = neighbour(first, RIGHT, size);
  const goesOn = cells.includes(next) && !cells.includes(neighbour(next, TOP, size));
  return [first, ...(goesOn ? topEdge(next, cells, size) : [])];
}

/** @param {string} text @param {number[]} edge @param {number} size @param {Box[]} taken */
function place(text, edge, size, taken) {
  const width = text.length * CHARACTER_WIDTH + 6;
  const places = edge.flatMap((cell) => {
    const [x, y] = centre(cell, size).map((middle) => middle - HALF);
    return [3, 33, 53, 73].map((left) => [x + left, y + 3, x + left + width, y + 38]);
  });
  return places.find((box) => !taken.some((other) => overlap(box, other))) ?? places[0];
}

/**
 * What a gap leaves of a side. Each part starts at a corner, which keeps a dash there.
 * @param {Point[]} side @param {Box} gap
 */
function outside(side, gap) {
  const [start, end] = [...side].sort((a, b) => a[0] - b[0] || a[1] - b[1]);
  if (!overlap(gap, [...start, ...end])) return [side];
  const axis = start[1] === end[1] ? 0 : 1;
  const cut = (/** @type {number} */ at) => (axis ? [start[0], at] : [at, start[1]]);
  return [
    ...(start[axis] < gap[axis] ? [[start, cut(gap[axis])]] : []),
    ...(end[axis] > gap[axis + 2] ? [[end, cut(gap[axis + 2])]] : []),
  ];
}

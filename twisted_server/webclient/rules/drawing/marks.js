/** Paths and labels, and the plane geometry that places them. */

/** @typedef {number[]} Point Its x and y. */
/** @typedef {number[]} Box Its left, top, right and bottom. */
/** @typedef {{style: string, d: string}} Path */
/**
 * @typedef {object} Label
 * @property {string} style
 * @property {number} x
 * @property {number} y Of the baseline.
 * @property {string} text
 * @property {number} width What to squeeze the text into, if it is too long.
 */
/** @typedef {Path | Label} Mark */

/** A cell is so many units wide and high. */
export const CELL = 120;
export const HALF = CELL / 2;
/** Outward, clockwise from the top. */
export const SIDES = [
  [0, -1],
  [1, 0],
  [0, 1],
  [-1, 0],
];

/** @type {(style: string, d: string) => Mark} */
export const path = (style, d) => ({ style, d });

/** @type {(style: string, x: number, y: number, text: string, width?: number) => Mark} */
export const label = (style, x, y, text, width = 0) => ({
  style,
  x: Math.round(x),
  y: Math.round(y),
  text,
  width,
});

/** @type {(one: Box, other: Box) => boolean} */
export const overlap = (one, other) =>
  one[0] < other[2] && other[0] < one[2] && one[1] < other[3] && other[1] < one[3];

/** @type {(cell: number, size: number) => Point} */
export const centre = (cell, size) => [
  (cell % size) * CELL + HALF,
  Math.floor(cell / size) * CELL + HALF,
];

/** @type {(point: Point, direction: Point, times: number) => Point} */
export const moved = ([x, y], [right, down], times) => [x + right * times, y + down * times];

/** @type {(middle: Point, reach: number) => Box} */
export const square = ([x, y], reach) => [x - reach, y - reach, x + reach, y + reach];

/** @type {(one: Point, other: Point) => number} */
export const dot = (one, other) => one[0] * other[0] + one[1] * other[1];

/** @type {(one: Point, other: Point) => number} */
export const cross = (one, other) => one[0] * other[1] - one[1] * other[0];

/** @param {Point} start @param {Point} end */
export function distance(start, end) {
  const step = moved(end, start, -1);
  return Math.sqrt(dot(step, step));
}

/** The direction from one point to another, of length 1. @param {Point} start @param {Point} end */
export function heading(start, end) {
  const length = distance(start, end) || 1;
  return moved(end, start, -1).map((each) => each / length);
}

/** A quarter turn clockwise. @type {(direction: Point) => Point} */
export const turned = ([x, y]) => [-y, x];

/** @param {Point} point */
export const pair = (point) => point.map(Math.round).join(" ");

/** @param {Point[]} points */
export const polyline = (points) => `M${points.map(pair).join(" ")}`;

/** @param {Point} middle @param {number} radius */
export function circle(middle, radius) {
  const arc = `a${radius} ${radius} 0 1 0`;
  return `M${pair(moved(middle, [-1, 0], radius))}${arc} ${2 * radius} 0${arc} ${-2 * radius} 0z`;
}

/** @param {Point} tip @param {Point} direction @param {number} length @param {number} spread */
export function arrowhead(tip, direction, length, spread) {
  const [base, across] = [moved(tip, direction, -length), turned(direction)];
  return polyline([moved(base, across, spread), tip, moved(base, across, -spread)]);
}

/** From a to z, then from aa to zz, and so on. @param {number} index */
export const letter = (index) => (10 + (index % 26)).toString(36).repeat(index / 26 + 1);

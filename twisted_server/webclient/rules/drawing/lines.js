/** Lines through the middles of cells. Those that share a step run side by side there. */

import {
  arrowhead,
  CELL,
  centre,
  circle,
  cross,
  distance,
  dot,
  HALF,
  heading,
  moved,
  pair,
  path,
  polyline,
  turned,
} from "./marks.js";

/** @import { Point } from "./marks.js" */
/** @import { CornerToCorner, ThickLine, ThinLine } from "./shapes.js" */

/** The line's own width adds to this radius. */
const BULB = 24;
const RING = 46;
/** From the middle of a cell. */
const CLEARING = 28;
const ZIG = 16;

/** @template T @param {T[]} items */
const pairwise = (items) => items.slice(1).map((item, index) => [items[index], item]);

/**
 * A line has a casing in the paper's colour, so that it passes clearly over another.
 * @param {ThickLine[]} lines @param {number} size
 */
export function thickMarks(lines, size) {
  const owners = ownersOf(lines.map(({ bulb, cells }) => (bulb ? cells : [])));
  const routes = routesOf(lines, owners, size, 28);
  return [...new Set(owners)].flatMap((owner) => {
    const { style, bulb, pattern } = lines[owner];
    const members = [...owners.keys()].filter((index) => owners[index] === owner);
    const bulbs = [...new Set(members.map((index) => lines[index].cells[0]))].map(
      (cell) => circle(centre(cell, size), BULB) + circle(centre(cell, size), 8),
    );
    const d = [...members.map((index) => polyline(routes[index])), ...(bulb ? bulbs : [])].join("");
    const marks = [path(`casing ${style}`, d), path(`band ${style}`, d)];
    if (pattern)
      marks.push(
        path(`pattern ${style}`, pattern === "hollow" ? d : patternAlong(routes[owner], pattern)),
      );
    return marks;
  });
}

/** @param {ThinLine[]} lines @param {number} size */
export function thinMarks(lines, size) {
  const owners = ownersOf(lines.map(({ endsInRing, cells }) => (endsInRing ? [] : cells)));
  const marks = routesOf(lines, owners, size, 18).flatMap((route, index) => {
    const { style, cells, start, endsInRing } = lines[index];
    const ring = start.map((cell) => centre(cell, size));
    const end = centre(cells[cells.length - 1], size);
    const [lastButOne, tip] = route.slice(-2);
    const direction = heading(lastButOne, tip);
    const first = leaving(ring, centre(cells[0], size), route[1]);
    const last = endsInRing ? leaving([end], end, lastButOne) : moved(tip, direction, -8);
    const head = endsInRing ? "" : arrowhead(last, direction, 20, 16);
    return [
      ...(endsInRing ? [ring, [end]] : [ring]).map((each) => path(`ring ${style}`, round(each))),
      path(`thread ${style}`, polyline([first, ...route.slice(1, -1), last]) + head),
    ];
  });
  return [...new Map(marks.map((mark) => [JSON.stringify(mark), mark])).values()];
}

/** @param {CornerToCorner} diagonal @param {number} size */
export function diagonalMark({ cells }, size) {
  const [first, last] = [centre(cells[0], size), centre(cells[cells.length - 1], size)];
  const onward = moved(last, first, -1).map(Math.sign);
  return path("diagonal", polyline([moved(first, onward, -HALF), moved(last, onward, HALF)]));
}

/**
 * Directed lines that fork from one cell, or join for their last step, are drawn as one.
 * For each line, this gives the index of the first of its group. An undirected one is given as [].
 * @param {number[][]} lines
 */
function ownersOf(lines) {
  /** @type {number[]} */
  const owners = [];
  for (const cells of lines) {
    const isJoined = (/** @type {number[]} */ other) =>
      other[0] === cells[0] || String(other.slice(-2)) === String(cells.slice(-2));
    owners.push(owners.find((_, at) => cells.length && isJoined(lines[at])) ?? owners.length);
  }
  return owners;
}

/**
 * The points of each line. Lines with the same owner may lie on each other.
 * @param {{cells: number[]}[]} lines @param {number[]} owners @param {number} size
 * @param {number} spacing
 */
function routesOf(lines, owners, size, spacing) {
  const steps = lines.map(({ cells }) => pairwise(cells).map((step) => step.sort((a, b) => a - b)));
  /** @type {Record<string, number[]>} */
  const sharing = {};
  steps.forEach((its, index) => {
    for (const step of its.map(String))
      sharing[step] = [...new Set([...(sharing[step] ?? []), owners[index]])];
  });
  return lines.map(({ cells }, index) => {
    const shifts = steps[index].map((step) => {
      const users = sharing[String(step)];
      const across = turned(heading(centre(step[0], size), centre(step[1], size)));
      const lane = users.indexOf(owners[index]) - (users.length - 1) / 2;
      return moved([0, 0], across, lane * Math.min(spacing, (2 * spacing) / users.length + 4));
    });
    return cells.map((cell, at) => {
      const [before, after] = [shifts[at - 1] ?? shifts[at], shifts[at] ?? shifts[at - 1]];
      return moved(centre(cell, size), moved(before, after, 1), dot(before, after) ? 0.5 : 1);
    });
  });
}

/**
 * It stops short of the middle of each cell, to leave the digit there clear.
 * @param {Point[]} route @param {string} pattern
 */
function patternAlong(route, pattern) {
  const steps = pairwise(route).map(([start, end]) => {
    const [direction, length] = [heading(start, end), distance(start, end) - 2 * CLEARING];
    const first = moved(start, direction, CLEARING);
    const turns = pattern === "zigzag" ? Math.round(length / ZIG) : 0;
    const points = Array.from({ length: turns }, (_, turn) => {
      const along = moved(first, direction, (length * (turn + 0.5)) / turns);
      return moved(along, turned(direction), turn % 2 ? 8 : -8);
    });
    return polyline([first, ...points, moved(first, direction, length)]);
  });
  return steps.join("");
}

/** A circle round one point, or a pill round several, which may bend. @param {Point[]} middles */
function round(middles) {
  if (middles.length === 1) return circle(middles[0], RING);
  const thereAndBack = [...middles, ...middles.slice(1, -1).reverse()];
  const { length } = thereAndBack;
  const corners = thereAndBack.map((point, index) => {
    const before = turned(heading(thereAndBack[(index + length - 1) % length], point));
    const after = turned(heading(point, thereAndBack[(index + 1) % length]));
    const isInsideOfBend = cross(before, after) > 0.1;
    if (isInsideOfBend)
      return pair(moved(point, moved(before, after, 1), RING / (1 + dot(before, after))));
    const [from, to] = [before, after].map((each) => pair(moved(point, each, RING)));
    return `${from}A${RING} ${RING} 0 0 0 ${to}`;
  });
  return `M${corners.join("L")}z`;
}

/**
 * Where a line from the middle of one of a ring's cells crosses the ring.
 * @param {Point[]} ring @param {Point} start @param {Point} towards
 */
function leaving(ring, start, towards) {
  const direction = heading(start, towards);
  let reach = RING;
  for (const other of ring.filter((each) => distance(start, each) <= 1.5 * CELL)) {
    const along = heading(start, other);
    const sine = Math.abs(cross(direction, along));
    const isThroughStraightSide = dot(direction, along) > 0.1 && sine > 0.5;
    if (isThroughStraightSide) reach = RING / sine;
  }
  return moved(start, direction, reach);
}

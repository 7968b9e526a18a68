/** Traces the border of a set of cells. */

import { centre, HALF, moved, SIDES } from "./marks.js";

const LEFT = 3;

/**
 * The cell beyond that side, or -1 at the grid's edge.
 * @param {number} cell @param {number} side @param {number} size
 */
export function neighbour(cell, side, size) {
  const [column, row] = moved([cell % size, Math.floor(cell / size)], SIDES[side], 1);
  return Math.min(column, row) >= 0 && Math.max(column, row) < size ? row * size + column : -1;
}

/**
 * One round each connected piece, and one round each hole, `inset` from the cells' edges.
 * @param {number[]} cells @param {number} size @param {number} inset
 */
export function borders(cells, size, inset) {
  const found = [];
  const walked = new Set();
  for (const first of [...cells].sort((a, b) => a - b)) {
    if (walked.has(4 * first + LEFT) || cells.includes(neighbour(first, LEFT, size))) continue;
    const corners = [];
    let [cell, side, rightTurns] = [first, LEFT, 0];
    while (!walked.has(4 * cell + side)) {
      walked.add(4 * cell + side);
      const onward = (side + 1) % 4;
      const onSide = moved(centre(cell, size), SIDES[side], HALF - inset);
      const ahead = neighbour(cell, onward, size);
      if (!cells.includes(ahead)) {
        corners.push(moved(onSide, SIDES[onward], HALF - inset));
        [side, rightTurns] = [onward, rightTurns + 1];
      } else if (cells.includes(neighbour(ahead, side, size))) {
        corners.push(moved(onSide, SIDES[onward], HALF + inset));
        [cell, side, rightTurns] = [neighbour(ahead, side, size), (side + 3) % 4, rightTurns - 1];
      } else cell = ahead;
    }
    found.push({ first, corners, isHole: rightTurns < 0 });
  }
  return found;
}

/** The first cell of each connected piece. @param {number[]} cells @param {number} size */
export const pieces = (cells, size) =>
  borders(cells, size, 0).flatMap(({ first, isHole }) => (isHole ? [] : [first]));

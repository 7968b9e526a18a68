/** Clues outside the grid. */

import {
  arrowhead,
  centre,
  HALF,
  heading,
  label,
  moved,
  overlap,
  path,
  polyline,
} from "./marks.js";

/** @import { Box } from "./marks.js" */
/** @import { OutsideClue } from "./shapes.js" */

/** @param {OutsideClue[]} clues @param {number} size @param {Box[]} taken Gains the texts' boxes. */
export function outsideMarks(clues, size, taken) {
  return clues.flatMap(({ cells, text }) => {
    const reach = Math.max(text.length, 2) * 16;
    for (let attempt = 0; ; attempt++) {
      const { entry, inward, away } = place(cells, size, attempt);
      const [x, y] = moved(entry, inward, -away);
      const box = [x - reach, y - 26, x + reach, y + 26];
      if (taken.some((other) => overlap(box, other))) continue;
      taken.push(box);
      const marks = [label("outside", x, y + 17, text)];
      if (!inward.every(Boolean)) return marks;
      const [tip, tail] = [moved(entry, inward, -7), moved(entry, inward, 29 - away)];
      const head = arrowhead(tip, heading(tail, tip), 13, 10);
      return [...marks, path("pointer", polyline([tail, tip]) + head)];
    }
  });
}

/**
 * Where the cells enter the grid, their direction, and how far out the clue stands.
 * A clue means the same at either end, so it goes to the far one if the near one is taken.
 * @param {number[]} cells @param {number} size @param {number} attempt
 */
function place(cells, size, attempt) {
  const [first, last] = [centre(cells[0], size), centre(cells[cells.length - 1], size)];
  // One cell is a corner, which its diagonal only cuts across.
  const onward =
    cells.length > 1
      ? moved(last, first, -1).map(Math.sign)
      : [first[0] === HALF ? -1 : 1, first[1] === HALF ? 1 : -1];
  const inward = moved([0, 0], onward, attempt % 2 ? -1 : 1);
  const away = (inward.every(Boolean) ? 62 : 40) + 66 * Math.floor(attempt / 2);
  return { entry: moved(attempt % 2 ? last : first, inward, -HALF), inward, away };
}

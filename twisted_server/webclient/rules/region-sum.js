import { balancing } from "./constraints.js";

/** @import { Drawer } from "./drawer.js" */

/** The parts into which regions cut a line. @param {number[]} cells @param {number[]} regions */
function stretchesOf(cells, regions) {
  const isLoop = cells[0] === cells[cells.length - 1];
  /** @type {number[][]} */
  const stretches = [];
  for (const cell of cells.slice(isLoop ? 1 : 0)) {
    const last = stretches[stretches.length - 1];
    if (last && regions[last[0]] === regions[cell]) last.push(cell);
    else stretches.push([cell]);
  }
  if (isLoop && stretches.length > 1 && regions[stretches[0][0]] === regions[cells[0]])
    stretches[0].push(...stretches.splice(-1)[0]);
  return stretches;
}

/** @type {Drawer<"region_sum">} */
export const regionSum = {
  constraints({ cells }, { regions }) {
    const stretches = stretchesOf(cells, regions);
    const shortest = stretches.reduce((best, each) => (each.length < best.length ? each : best));
    return stretches.filter((each) => each !== shortest).map((each) => balancing(each, shortest));
  },
  shapes: ({ cells }) => [{ is: "thick-line", style: "region-sum", cells, pattern: "strokes" }],
  sample: () => ({ digits: "----", rule: { cells: [2, 0, 1, 3] } }),
};

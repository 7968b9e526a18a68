/** For each sudoku on standard input, writes what the game's own code makes of it. */

import { createInterface } from "node:readline";
import { Geometry } from "../../../twisted_server/webclient/model/geometry.js";
import { Puzzle } from "../../../twisted_server/webclient/model/puzzle.js";
import { rulesBrokenAt } from "../../../twisted_server/webclient/rules/broken.js";
import { RULE_TYPES } from "../../../twisted_server/webclient/rules/index.js";
import { figureOf } from "../../../twisted_server/webclient/views/parts/rule-layers.js";

for await (const line of createInterface({ input: process.stdin })) {
  const { grids, ...sudoku } = JSON.parse(line);
  const geometry = new Geometry(sudoku);
  const puzzle = new Puzzle(
    geometry,
    geometry.cells.map(() => 0),
  );
  const judged = grids.map((grid) => {
    puzzle.reset(grid);
    const broken = sudoku.rules.map(() => []);
    for (const cell of geometry.cells)
      for (const rule of rulesBrokenAt(puzzle, cell)) broken[sudoku.rules.indexOf(rule)].push(cell);
    return { conflicts: [...puzzle.conflicts], broken };
  });
  const { under, over, bounds } = figureOf(geometry);
  const figure = [under.map(Object.values), over.map(Object.values), bounds];
  const { peers, isIrregular } = geometry;
  console.log(JSON.stringify({ judged, figure, peers, isIrregular, types: RULE_TYPES }));
}

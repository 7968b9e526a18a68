import { texts } from "../../texts.js";
import { h, svg } from "../dom.js";
import { clockTime } from "../format.js";
import { leaders } from "../../model/ranking.js";
import { colourOf } from "./player.js";

/** @import { Room } from "../../model/room.js" */

const [WIDTH, HEIGHT] = [400, 220];
const [LEFT, RIGHT, TOP, BOTTOM] = [40, WIDTH - 10, 10, HEIGHT - 24];
/** A named line has its own dashes as well as its player's colour. The others are all grey. */
const DASHES = ["none", "9 5", "1 5", "11 5 1 5", "4 5"];

/**
 * Everyone's filled cells over time. Where grids differ in size, they are in percent.
 * @param {Wire.EndGame} end @param {Room} room
 */
export function progressChart({ progress: lines = [], standings }, room) {
  const isMixed = standings.some(({ cells_dealt }) => cells_dealt);
  const progress = isMixed ? lines.map((line) => inPercent(line, standings)) : lines;
  const label = isMixed ? texts.levels.chart : texts.result.chart;
  const points = progress.flatMap((line) => line.points);
  if (!points.length) return null;
  const lastMs = Math.max(1000, ...points.map(([ms]) => ms));
  const mostCells = Math.max(isMixed ? 100 : 1, ...points.map(([, cells]) => cells));
  const x = (/** @type {number} */ ms) => LEFT + ((RIGHT - LEFT) * ms) / lastMs;
  const y = (/** @type {number} */ cells) => BOTTOM - ((BOTTOM - TOP) * cells) / mostCells;
  const trace = (/** @type {[number, number][]} */ line) =>
    `M${LEFT} ${BOTTOM}${line.map(([ms, cells]) => `L${x(ms)} ${y(cells)}`).join("")}H${RIGHT}`;

  const named = leaders(progress, DASHES.length, ({ player_id }) => player_id === room.myId);
  const crowd = progress.filter((line) => !named.includes(line));
  const stroke = (/** @type {number} */ index, /** @type {string} */ d) =>
    svg("path", {
      class: "line",
      d,
      "stroke-dasharray": DASHES[index],
      "data-colour": colourOf(room.players.get(named[index].player_id)),
    });

  const levels = [0, Math.round(mostCells / 2), mostCells].flatMap((cells) => [
    svg("path", { class: "level", d: `M${LEFT} ${y(cells)}H${RIGHT}` }),
    svg(
      "text",
      { x: LEFT - 7, y: y(cells) + 4, "text-anchor": "end" },
      isMixed ? texts.levels.percent(cells) : String(cells),
    ),
  ]);
  const times = ["start", "middle", "end"].map((anchor, half) =>
    svg(
      "text",
      { x: x((lastMs * half) / 2), y: HEIGHT - 6, "text-anchor": anchor },
      clockTime((lastMs * half) / 2),
    ),
  );
  const legend = named.map(({ player_id }, index) =>
    h(
      "li",
      {},
      svg("svg", { viewBox: "0 0 30 8", "aria-hidden": true }, stroke(index, "M2 4h26")),
      h("bdi", {}, standings.find((standing) => standing.player_id === player_id)?.name),
    ),
  );
  return h(
    "div",
    { class: "chart" },
    svg(
      "svg",
      { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": label },
      ...levels,
      ...times,
      ...crowd.map((line) => svg("path", { class: "crowd", d: trace(line.points) })),
      ...named.map((line, index) => stroke(index, trace(line.points))),
    ),
    h("ul", { class: "legend" }, ...legend),
  );
}

/** @param {Wire.Progress} line @param {Wire.Standing[]} standings @returns {Wire.Progress} */
function inPercent({ player_id, points }, standings) {
  const dealt = standings.find((standing) => standing.player_id === player_id)?.cells_dealt;
  return {
    player_id,
    points: dealt ? points.map(([ms, cells]) => [ms, (100 * cells) / dealt]) : [],
  };
}

import { range } from "../../model/geometry.js";
import { svg } from "../dom.js";
import { symbol } from "../format.js";

/** @import { Geometry } from "../../model/geometry.js" */

/** The lines of a grid, in a space where a cell is 1 by 1. @param {Geometry} geometry */
export function gridLines(geometry) {
  const { size, regions } = geometry;
  const thin = range(size)
    .slice(1)
    .map((at) => `M${at} 0v${size}M0 ${at}h${size}`);
  const thick = geometry.cells.flatMap((cell) => {
    const [x, y] = [geometry.column(cell), geometry.row(cell)];
    return [
      x && regions[cell] !== regions[cell - 1] ? `M${x} ${y}v1` : "",
      y && regions[cell] !== regions[cell - size] ? `M${x} ${y}h1` : "",
    ];
  });
  return [
    svg("path", { class: "thin", d: thin.join("") }),
    svg("path", { class: "thick", d: thick.join("") }),
  ];
}

/** @param {Geometry} geometry @param {number[]} cells @param {string} style */
export function shading(geometry, cells, style) {
  const squares = cells.map((cell) => `M${geometry.column(cell)} ${geometry.row(cell)}h1v1h-1z`);
  return svg("path", { class: style, d: squares.join("") });
}

/** @param {Geometry} geometry @param {number} cell @param {number} value @param {string} style */
export function lettering(geometry, cell, value, style) {
  const place = { x: geometry.column(cell) + 0.5, y: geometry.row(cell) + 0.72 };
  return svg("text", { class: style, ...place }, symbol(value));
}

/** @param {Geometry} geometry */
export const viewBox = ({ size }) => `0 0 ${size} ${size}`;

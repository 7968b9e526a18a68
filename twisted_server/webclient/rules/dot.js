/** @import { Disc } from "./drawing/shapes.js" */

/**
 * A dot shows its number unless that is the usual one.
 * @type {(style: string, cells: number[], number: number, usual: number) => Disc}
 */
export const dot = (style, cells, number, usual) =>
  number === usual
    ? { is: "disc", style, cells, radius: 12 }
    : { is: "disc", style, cells, radius: 18, text: String(number) };

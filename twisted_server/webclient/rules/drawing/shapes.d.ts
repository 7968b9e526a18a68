/** What a rule can look like. A `style` is a class in rules.css. */

/** Shading, `inset` from the cells' edges. A `copy` is shaded too, and belongs with it. */
export type Area = { is: "area"; style: string; cells: number[]; inset: number; copy?: number[] };

/** A dashed line just inside the cells' edges, with its text in a gap at the top left. */
export type Outline = { is: "outline"; cells: number[]; text: string };

/** A band that a digit can be read on. Its pattern tells it from the others without colour. */
export type ThickLine = {
  is: "thick-line";
  style: string;
  cells: number[];
  bulb?: boolean;
  pattern?: "hollow" | "strokes" | "zigzag";
};

/** From a ring round the `start` cells to another ring, or else to an arrowhead. */
export type ThinLine = {
  is: "thin-line";
  style: string;
  cells: number[];
  start: number[];
  endsInRing?: boolean;
};

/** A line between the outer corners of the first cell and the last. */
export type CornerToCorner = { is: "corner-to-corner"; cells: number[] };

/** In the middle of one cell, on the edge between two, or on the corner between four. */
export type Disc = {
  is: "disc";
  style: string;
  cells: number[];
  radius: number;
  text?: string;
  digits?: number[];
};

/** One on each edge between these cells and the others. */
export type Chevrons = { is: "chevrons"; cells: number[]; pointOut: boolean };

/** Small digits at the foot of a cell. */
export type Caption = { is: "caption"; cell: number; digits: number[] };

/** A text beyond the end of a row, a column or a diagonal. A diagonal's has an arrow. */
export type OutsideClue = { is: "outside-clue"; cells: number[]; text: string };

export type Shape =
  Area | Outline | ThickLine | ThinLine | CornerToCorner | Disc | Chevrons | Caption | OutsideClue;

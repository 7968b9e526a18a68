/** A variant, a grid and a difficulty can be chosen only together as the starter bank has them. */

import { DIFFICULTIES_OF } from "../../kinds.js";
import { StoredValue } from "../../net/stored-value.js";
import { texts } from "../../texts.js";

/** @typedef {{variant: Wire.Variant, kind: Wire.Kind, difficulty: Wire.Difficulty}} PuzzleChoice */

const USUAL_KIND = "9x9";
const DIFFICULTIES = Object.keys(texts.difficulties);

/** @param {Wire.Variant} variant */
const kindsOf = (variant) =>
  /** @type {Wire.Kind[]} */ (Object.keys(DIFFICULTIES_OF[variant] ?? {}));

/** The name of each variant that a player can ask for by name. */
export const OFFERED_VARIANTS = Object.fromEntries(
  /** @type {Wire.Variant[]} */ (Object.keys(texts.variants))
    .filter((variant) => variant !== "any" && kindsOf(variant).length)
    .map((variant) => [variant, texts.variants[variant].name]),
);

/** The variant last picked for a game against bots, a solo game or a new room. */
export const pickedVariant = new StoredValue(
  "localStorage",
  "variant",
  /** @type {Wire.Variant} */ ("classic"),
);

/**
 * The nearest to a wish that can be dealt. The grid gives way to the variant, and the difficulty to
 * both. A wish may come from the browser's storage, where another release may have left it.
 * @param {Partial<PuzzleChoice>} wish @returns {PuzzleChoice}
 */
export function nearestOffered({ variant = "classic", kind = USUAL_KIND, difficulty = "easy" }) {
  if (!kindsOf(variant).length) variant = "classic";
  const kinds = kindsOf(variant);
  if (!kinds.includes(kind)) kind = kinds.includes(USUAL_KIND) ? USUAL_KIND : kinds[0];
  const distance = (/** @type {Wire.Difficulty} */ other) =>
    Math.abs(DIFFICULTIES.indexOf(other) - DIFFICULTIES.indexOf(difficulty));
  // Of two that are as near, the server deals the easier too.
  const [nearest] = [...offered({ variant, kind }).difficulty].sort(
    (a, b) => distance(a) - distance(b),
  );
  return { variant, kind, difficulty: nearest };
}

/**
 * The grids that go with a variant, and the difficulties that go with both.
 * @param {Pick<PuzzleChoice, "variant" | "kind">} chosen
 */
export const offered = ({ variant, kind }) => ({
  kind: kindsOf(variant),
  difficulty: DIFFICULTIES_OF[variant]?.[kind] ?? [],
});

/** @param {HTMLSelectElement} select @param {string[]} values @param {string} chosen */
export function offerOnly(select, values, chosen) {
  // Safari shows an option that is only hidden.
  for (const option of select.options)
    option.hidden = option.disabled = option.value !== chosen && !values.includes(option.value);
  if (select.value !== chosen) select.value = chosen;
}

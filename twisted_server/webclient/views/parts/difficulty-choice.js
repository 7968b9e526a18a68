import { DIFFICULTIES_OF } from "../../kinds.js";

/**
 * Offer only the difficulties that a kind of grid has. A choice beyond them shows as the hardest,
 * which is what the server deals for it.
 * @param {HTMLSelectElement} select It has an option for every difficulty, easiest first.
 * @param {Wire.Kind} kind
 */
export function limitDifficulties(select, kind) {
  const { length } = DIFFICULTIES_OF[kind];
  // Safari shows an option that is only hidden.
  for (const option of select.options) option.hidden = option.disabled = option.index >= length;
  if (select.selectedIndex >= length) select.selectedIndex = length - 1;
}

/** The part of the catalogue for games of mixed abilities. `texts.js` takes it in. */

export const levelTexts = {
  percent: (/** @type {number} */ share) => `${Math.floor(100 * share)}%`,
};

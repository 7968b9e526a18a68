/**
 * The part of the catalogue for games of mixed abilities: own levels and time, further puzzles,
 * hints and hidden ranks. `texts.js` takes it in.
 */

/** @param {(count: number, one: string, other: string) => string} plural */
export const levelTexts = (plural) => ({
  own: "Own levels",
  hint: "A grid each, at your own level.",
  orOwn: (/** @type {string} */ usual) => `${usual}, or your own`,
  percent: (/** @type {number} */ percent) => `${percent}%`,
  chart: "How full each player’s grid was over time. The standings give the final figures.",
  extraTime: "Extra time",
  timeUp: "Your time is up. The result comes soon.",

  another: "Another puzzle",
  resultStands: "Your result stands, whatever you do next.",
  playingOn: (/** @type {string} */ finish) => `${finish}. This one is extra.`,
  /** @type {(time: string, count: number) => string} */
  withFurther: (time, count) => `${time} +${count} extra`,
  furtherSolved: (/** @type {number} */ count) =>
    plural(count, `${count} extra puzzle solved`, `${count} extra puzzles solved`),

  hintsSoFar: (/** @type {number} */ count) => `Hint (${count})`,
  hintsUsed: (/** @type {number} */ count) => plural(count, `${count} hint`, `${count} hints`),

  wellDone: "Well done!",
  wellPlayed: "Well played, everyone!",
  over: "The game is over",
  yourResult: "Your result",
  firstThree: "The first three",
  firstThreeAndYou: "The first three, and you",
  yourPlace: (/** @type {string} */ place) => `You came ${place}`,
  tournamentOver: (/** @type {string} */ name) => `${name} is over. Well played, everyone!`,
});

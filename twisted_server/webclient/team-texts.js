/** The part of the catalogue that is about teams. `texts.js` takes it in. */

/** Teams are numbered from 1, in this order. */
const NAMES = [
  "Red",
  "Blue",
  "Green",
  "Yellow",
  "Purple",
  "Orange",
  "Teal",
  "Pink",
  "Brown",
  "Grey",
  "Lime",
  "Navy",
];

const lists = new Intl.ListFormat("en-GB");

/** @param {number} team */
const name = (team) => NAMES[team - 1];

/** @param {(count: number, one: string, other: string) => string} plural */
export const teamTexts = (plural) => ({
  mode: { name: "Teams", hint: "One grid for each team. The fastest team wins." },
  title: "Teams",
  name,
  count: (/** @type {number} */ count) => plural(count, `${count} team`, `${count} teams`),
  /** A blank of its own, so that a right-to-left name is set apart in a list. */
  member: (/** @type {string} */ name) => name,
  members: (/** @type {string[]} */ names) => lists.format(names),
  others: (/** @type {number} */ count) => `${count} more`,
  yours: "your team",
  youAreIn: (/** @type {number} */ team) => `You are in team ${name(team)}`,
  youAreWith: (/** @type {number} */ team, /** @type {string} */ mates) =>
    `You are in team ${name(team)}, with ${mates}`,
  drawnAtStart: "Teams are made when the game starts.",
  placedAtStart: "You join a team when the game starts.",
  finished: (/** @type {string | undefined} */ place) =>
    place ? `Your team finished ${place}` : "Your team has finished",
  rivalFinished: (/** @type {number} */ team) => `Team ${name(team)} has finished.`,
  youWon: "Your team won!",
  won: (/** @type {number} */ team) => `Team ${name(team)} won`,
  yourPlace: (/** @type {string} */ place) => `Your team came ${place}`,
  yourPlaceOf: (/** @type {string} */ place, /** @type {number} */ of) =>
    `Your team came ${place} of ${of}`,
  column: "Team",
  next: (/** @type {string} */ game) => `Next: ${game}`,
});

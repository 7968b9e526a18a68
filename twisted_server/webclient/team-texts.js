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

export const teamTexts = {
  mode: { name: "Teams", hint: "One grid for each team. The fastest team wins." },
  title: "Teams",
  name,
  members: (/** @type {string[]} */ names) => lists.format(names),
  yours: "your team",
  youAreIn: (/** @type {number} */ team) => `You are in team ${name(team)}`,
  youAreWith: (/** @type {number} */ team, /** @type {string[]} */ names) =>
    `You are in team ${name(team)}, with ${lists.format(names)}`,
  drawnAtStart: "Teams are made when the game starts.",
  finished: (/** @type {string | undefined} */ place) =>
    place ? `Your team finished ${place}` : "Your team has finished",
  rivalFinished: (/** @type {number} */ team) => `Team ${name(team)} has finished.`,
  last: "All the other teams have finished",
  youWon: "Your team won!",
  won: (/** @type {number} */ team) => `Team ${name(team)} won`,
  place: (/** @type {string} */ place, /** @type {number} */ of) =>
    `Your team came ${place} of ${of}`,
  column: "Team",
};

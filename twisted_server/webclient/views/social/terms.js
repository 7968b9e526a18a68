import { MODES } from "../../modes.js";
import { StoredValue } from "../../net/stored-value.js";
import { texts } from "../../texts.js";
import { h, options } from "../dom.js";
import { gameSummary, OFFERED_MODES, termsOf } from "../format.js";
import { limitDifficulties } from "../parts/difficulty-choice.js";

/**
 * The settings that a player chooses for a duel or a solo game, as the values of their fields.
 * @typedef {Record<string, string>} Terms
 */

const DURATIONS_S = [null, 180, 300, 600, 900, 1200, 1800, 3600];
const { filled, digits } = texts.settings.choices.shadows;

/** @type {Record<string, [value: string, label: string][]>} */
const CHOICES = {
  mode: OFFERED_MODES.map((mode) => [mode, texts.modes[mode].name]),
  kind: Object.entries(texts.kinds),
  difficulty: Object.entries(texts.difficulties),
  shadows: Object.entries({ filled, digits }),
  duration_s: DURATIONS_S.map((seconds) => [String(seconds), texts.duration(seconds)]),
};

/** @type {StoredValue<Terms>} */
export const duelTerms = new StoredValue("localStorage", "duel-terms", {
  mode: "race",
  kind: "9x9",
  difficulty: "easy",
  duration_s: "600",
  shadows: "filled",
});

/** @type {StoredValue<Terms>} */
export const soloTerms = new StoredValue("localStorage", "solo-terms", {
  kind: "9x9",
  difficulty: "easy",
  duration_s: "null",
});

/** @param {Wire.Mode} mode */
const hasShadows = (mode) => MODES[mode].options.includes("shadows");

/** @param {Terms} terms @returns {Wire.Client.Settings & Pick<Wire.Client.Invite, "mode">} */
export function asSettings(terms) {
  return { ...terms, duration_s: JSON.parse(terms.duration_s) };
}

/**
 * A field for each of the terms, which are kept for next time.
 *  @param {StoredValue<Terms>} terms
 */
export function termFields(terms) {
  const fields = Object.entries(terms.value).map(([key, chosen]) => {
    const choices = CHOICES[key].flatMap(([value, label]) => options({ [value]: label }, chosen));
    const select = h("select", {}, ...choices);
    select.addEventListener("change", () => {
      terms.value = { ...terms.value, [key]: select.value };
      hideUnused();
    });
    return {
      key,
      select,
      element: h("label", { class: "field" }, texts.settings.labels[key], select),
    };
  });

  function hideUnused() {
    const { mode, kind = "9x9" } = asSettings(terms.value);
    for (const { key, select, element } of fields) {
      element.hidden = key === "shadows" && !(mode && hasShadows(mode));
      if (key !== "difficulty") continue;
      limitDifficulties(select, kind);
      terms.value = { ...terms.value, difficulty: select.value };
    }
  }

  hideUnused();
  return h("div", { class: "fields" }, ...fields.map(({ element }) => element));
}

/**
 * The terms of a game in words, for the player who is asked to accept them.
 *  @param {{mode: Wire.Mode, settings: Wire.Settings, terms?: Wire.Terms}} game
 */
export function describeTerms({ mode, settings, terms }) {
  const time = settings.duration_s !== null && texts.duration(settings.duration_s);
  const summary = texts.facts(gameSummary({ mode, terms: terms ?? termsOf(settings) }), time);
  return hasShadows(mode) ? texts.invitations.withShadows[settings.shadows](summary) : summary;
}

/** What is said of a puzzle's rules, or of a variant's before its puzzle is dealt. */

import { RULE_TYPES_OF } from "../../kinds.js";
import { rulesBrokenAt } from "../../rules/broken.js";
import { texts } from "../../texts.js";
import { h } from "../dom.js";
import { ruleSample } from "./rule-sample.js";

/** @import { Puzzle } from "../../model/puzzle.js" */
/** @typedef {{example: Wire.Rule, name: string, sentences: Set<string>, isMarked: boolean}} Sort */

const words = texts.rulesPanel;

/** @param {Wire.Rule} rule @param {Wire.Rule[]} all The puzzle's. */
function nameOfRule({ type }, all) {
  const { name, nameAmong } = texts.rules[type];
  return nameAmong?.(all) ?? name;
}

/** The names of the rules that a cell's digit breaks. @param {Puzzle} puzzle @param {number} cell */
export function namesBrokenAt(puzzle, cell) {
  const names = rulesBrokenAt(puzzle, cell).map((rule) => nameOfRule(rule, puzzle.geometry.rules));
  return [...new Set(names)];
}

/**
 * Each sort of rule once. Those without a mark come first, since the board does not give them away.
 * @param {Wire.Sudoku} sudoku
 */
export function sortsOfRule({ rules = [], size }) {
  /** @type {Map<string, Sort>} */
  const sorts = new Map();
  for (const type of new Set(rules.map((rule) => rule.type))) {
    const alike = rules.filter((rule) => rule.type === type);
    const [rule] = alike;
    const said = texts.rules[type];
    const name = nameOfRule(rule, rules);
    const sort = sorts.get(name) ?? {
      example: rule,
      name,
      sentences: new Set(),
      isMarked: Boolean(said.inCell),
    };
    sort.sentences.add(said.sentence(alike, size));
    sorts.set(name, sort);
  }
  return [...sorts.values()].sort((a, b) => Number(a.isMarked) - Number(b.isMarked));
}

/** Whether a sudoku has anything to say beyond the classic rule. @param {Wire.Sudoku} sudoku */
export const needsRulesPanel = ({ rules, text }) => Boolean(rules?.length || text);

/** A puzzle's title and author, its rules, and its setter's own words. @param {Wire.Sudoku} sudoku */
export function rulesPanel(sudoku) {
  const { title, author, text, size } = sudoku;
  const entries = sortsOfRule(sudoku).map(({ example, name, sentences }) =>
    entry([example], name, [...sentences]),
  );
  return h(
    "div",
    { class: "rules-panel" },
    (title || author) &&
      h(
        "p",
        { class: "credit" },
        title && h("cite", { dir: "auto" }, title),
        " ",
        author && h("span", {}, ...words.by(h("bdi", {}, author))),
      ),
    entries.length > 0 && h("ul", {}, ...entries),
    h("p", { class: "hint" }, words.classic(size), " ", size > 9 && words.letters(size)),
    text &&
      h(
        "figure",
        {},
        h("figcaption", {}, words.settersText),
        h("blockquote", { dir: "auto" }, text),
      ),
  );
}

/** The rule of a named variant. It is hidden for a classic game. */
export function variantRule() {
  const element = h("ul", { class: "rules-panel variant-rule", "aria-label": words.title });
  /** @type {Wire.Variant | undefined} */
  let shown;
  return {
    element,
    /** @param {Wire.Variant} [variant] */
    update(variant = "classic") {
      if (variant === shown) return;
      shown = variant;
      const { name, rule } = texts.variants[variant];
      const types = variant === "any" ? [] : RULE_TYPES_OF[variant];
      // A variant's further rules without a mark are only in some of its puzzles.
      const examples = types
        .filter((type, index) => !index || texts.rules[type].inCell)
        .map((type) => ({ type }));
      element.hidden = !rule;
      element.replaceChildren(rule ? entry(examples, name, [rule]) : "");
    },
  };
}

/** @param {Pick<Wire.Rule, "type">[]} examples @param {string} name @param {string[]} sentences */
function entry(examples, name, sentences) {
  const said = sentences.map((sentence) => h("p", {}, sentence));
  const pictures =
    examples.length > 0 && h("div", { class: "pictures" }, ...examples.map(ruleSample));
  return h("li", {}, pictures, h("div", {}, h("strong", {}, name), ...said));
}

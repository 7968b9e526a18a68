import { texts } from "../../texts.js";
import { h, setAttributes, setText } from "../dom.js";

/** @import { App } from "../../app.js" */

const LONGEST_NAME = 24;

/** @param {App} app */
export function nameField(app) {
  const problem = h("p", { class: "problem", id: "name-problem", role: "alert" });
  const input = h("input", {
    value: app.name,
    maxlength: LONGEST_NAME,
    autocomplete: "nickname",
    enterkeyhint: "go",
    spellcheck: "false",
    "aria-describedby": problem.id,
    "data-first-focus": !app.name,
    oninput: () => complain(""),
  });

  /** @param {string} text */
  function complain(text) {
    setText(problem, text);
    setAttributes(input, { "aria-invalid": Boolean(text) });
  }

  return {
    element: h("div", {}, h("label", { class: "field" }, texts.home.name, input), problem),
    /** Take the name and go on, or else ask for one. @param {() => unknown} action */
    require(action) {
      const name = input.value.trim();
      if (name) {
        app.name = name;
        action();
      } else {
        complain(texts.home.nameNeeded);
        input.focus();
      }
    },
  };
}

import { texts } from "../../texts.js";
import { h, setAttributes, setText } from "../dom.js";

/** @import { App } from "../../app.js" */
/** @typedef {ReturnType<typeof nameField>} NameField */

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
    /**
     * Store the name and run the action. If the field is empty, ask for a name.
     *  @param {() => unknown} action
     */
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

import { texts } from "../../texts.js";
import { h, setAttributes, setText } from "../dom.js";

const LONGEST_NAME = 24;

/** @param {string} value @param {() => void} submit Is called on Enter. */
export function nameField(value, submit) {
  const problem = h("p", { class: "problem", id: "name-problem", role: "alert" });
  const input = h("input", {
    value,
    maxlength: LONGEST_NAME,
    autocomplete: "nickname",
    enterkeyhint: "go",
    spellcheck: "false",
    "aria-describedby": problem.id,
    "data-first-focus": !value,
    oninput: () => complain(""),
    onkeydown(event) {
      if (event.key !== "Enter" || event.isComposing) return;
      event.preventDefault();
      submit();
    },
  });

  /** @param {string} text */
  function complain(text) {
    setText(problem, text);
    setAttributes(input, { "aria-invalid": Boolean(text) });
  }

  return {
    element: h("div", {}, h("label", { class: "field" }, texts.home.name, input), problem),
    input,
    /** Gives the name. If there is none, it asks for one and gives "". */
    read() {
      const name = input.value.trim();
      if (!name) {
        complain(texts.home.nameNeeded);
        input.focus();
      }
      return name;
    },
  };
}

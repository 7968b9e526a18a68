import { texts } from "../../texts.js";
import { h } from "../dom.js";
import { symbol } from "../format.js";
import { openDialog } from "../parts/dialog.js";

export function showHelp() {
  const { rule, states, touch, keysTitle, keys } = texts.help;
  const samples = Object.entries(states).map(([state, meaning]) =>
    h(
      "li",
      {},
      h(
        "span",
        { class: `sample ${state}`, "aria-hidden": true },
        h("span", { class: "digit" }, symbol(5)),
      ),
      meaning,
    ),
  );
  const shortcuts = keys.flatMap(([key, does]) => [h("dt", {}, key), h("dd", {}, does)]);
  const content = [
    // The focus starts here, so that a small screen does not open scrolled to the button.
    h("p", { tabindex: -1, autofocus: true }, rule),
    h("ul", { class: "samples" }, ...samples),
    h("p", { class: "for-touch" }, touch),
    h("h3", { class: "for-keys" }, keysTitle),
    h("dl", { class: "shortcuts for-keys" }, ...shortcuts),
  ];
  return openDialog(texts.bar.help, content, { close: texts.close });
}

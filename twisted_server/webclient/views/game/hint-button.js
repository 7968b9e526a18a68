import { texts } from "../../texts.js";
import { button, h, setAttributes, setText } from "../dom.js";
import { icon } from "../parts/icons.js";

/** @import { GameContext } from "./context.js" */

/** @param {GameContext} context @param {string} style @param {() => string} label */
export function hintButton({ hintRequest }, style, label) {
  const text = h("span");
  const element = button(`${style} ask-hint`, () => hintRequest.ask(), icon("hint"), text);
  return {
    element,
    update() {
      setText(text, hintRequest.isWaiting ? texts.solo.hintComing : label());
      setAttributes(element, { "aria-busy": hintRequest.isWaiting });
    },
  };
}

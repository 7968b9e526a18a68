import { texts } from "../../texts.js";
import { h, rapidButton, setAttributes } from "../dom.js";

/** In pixels. Less than this is a margin, or rounding. */
const SLACK = 4;
/** A card's padding may be out of view too. */
const SLACK_BESIDE = 10;

/**
 * Wraps a box that scrolls, and says so while more is out of view, since phones show no scroll bar.
 * @param {HTMLElement} box @param {AbortSignal} lifetime
 */
export function withMoreBelow(box, lifetime) {
  const cue = rapidButton("more", () => box.scrollBy(0, box.clientHeight * 0.7), texts.moreBelow);
  // The box itself is what a keyboard scrolls, and a screen reader reads all of it.
  setAttributes(cue, {
    tabindex: -1,
    "aria-hidden": true,
    hidden: true,
    onmousedown: (event) => event.preventDefault(),
  });
  const update = () => (cue.hidden = box.scrollHeight - box.scrollTop - box.clientHeight < SLACK);
  const [resized, filled] = [new ResizeObserver(update), new MutationObserver(update)];
  resized.observe(box);
  filled.observe(box, { childList: true });
  box.addEventListener("scroll", update);
  lifetime.addEventListener("abort", () => resized.disconnect());
  return h("div", { class: "more-below" }, box, cue);
}

/**
 * The same for a row that scrolls sideways. Call it once the row has its parts.
 * @param {HTMLElement} row @param {AbortSignal} lifetime
 */
export function showMoreBeside(row, lifetime) {
  const cue = h("span", { class: "more-beside", "aria-hidden": true, hidden: true });
  const forward = () => Number(getComputedStyle(row).getPropertyValue("--forward"));
  cue.addEventListener("click", () => row.scrollBy(forward() * row.clientWidth * 0.7, 0));
  const update = () =>
    (cue.hidden = row.scrollWidth - Math.abs(row.scrollLeft) - row.clientWidth < SLACK_BESIDE);
  const resized = new ResizeObserver(update);
  for (const each of [row, ...row.children]) resized.observe(each);
  row.addEventListener("scroll", update);
  lifetime.addEventListener("abort", () => resized.disconnect());
  row.append(cue);
}

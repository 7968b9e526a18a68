import { texts } from "../../texts.js";
import { button, h } from "../dom.js";

/** @import { Child } from "../dom.js" */

/**
 * Gives the key of the button that was pressed, or "" if the dialog was dismissed.
 * The last button is the main one.
 * @param {string} title @param {Child[]} content @param {Record<string, string>} buttons
 * @param {AbortSignal} [outdated] Dismisses it.
 * @returns {Promise<string>}
 */
export function openDialog(title, content, buttons, outdated) {
  const choices = Object.entries(buttons).map(([key, label], index, all) =>
    button(index === all.length - 1 ? "button primary" : "button", () => dialog.close(key), label),
  );
  /** @type {HTMLDialogElement} */
  const dialog = h(
    "dialog",
    { "aria-label": title },
    h("h2", {}, title),
    ...content,
    h("div", { class: "actions" }, ...choices),
  );
  document.body.append(dialog);
  dialog.showModal();
  outdated?.addEventListener("abort", () => dialog.open && dialog.close(""));
  return new Promise((resolve) =>
    dialog.addEventListener("close", () => {
      dialog.remove();
      resolve(dialog.returnValue);
    }),
  );
}

/**
 * @param {string} title @param {string} body @param {string} action
 * @param {AbortSignal} [outdated]
 */
export async function confirm(title, body, action, outdated) {
  const buttons = { cancel: texts.cancel, confirm: action };
  return (await openDialog(title, [h("p", {}, body)], buttons, outdated)) === "confirm";
}

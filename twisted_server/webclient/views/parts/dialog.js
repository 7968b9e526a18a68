import { texts } from "../../texts.js";
import { button, h } from "../dom.js";

/** @import { Child } from "../dom.js" */

/** Safari has `dialog` only since 15.4. */
const polyfill = "HTMLDialogElement" in window ? null : import("dialog-polyfill");

/**
 * Gives the key of the button that was pressed, or "" if the dialog was dismissed.
 * The last button is the main one.
 * @param {string} title @param {Child[]} content @param {Record<string, string>} buttons
 * @param {AbortSignal} [outdated] Dismisses it.
 * @returns {Promise<string>}
 */
export async function openDialog(title, content, buttons, outdated) {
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
  if (polyfill) await addMissingMethods(dialog, polyfill);
  document.body.append(dialog);
  dialog.showModal();
  dialog.scrollTop = 0; // the focus may have gone to a control far below the explanation
  outdated?.addEventListener("abort", () => dialog.open && dialog.close(""));
  return new Promise((resolve) =>
    dialog.addEventListener("close", () => {
      dialog.remove();
      resolve(dialog.returnValue);
    }),
  );
}

/** @param {HTMLDialogElement} dialog @param {NonNullable<typeof polyfill>} loading */
async function addMissingMethods(dialog, loading) {
  /** @type {any} */ (await loading).default.registerDialog(dialog);
  dialog.classList.add("polyfilled");
  const { close } = dialog;
  dialog.close = (key) => dialog.open && close(key); // the polyfill's own throws the second time
}

/**
 * @param {string} title @param {string} body @param {string} action
 * @param {AbortSignal} [outdated]
 */
export async function confirm(title, body, action, outdated) {
  const buttons = { cancel: texts.cancel, confirm: action };
  return (await openDialog(title, [h("p", {}, body)], buttons, outdated)) === "confirm";
}

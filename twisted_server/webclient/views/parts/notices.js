import { Refusal } from "../../net/session.js";
import { h } from "../dom.js";
import { explain } from "../format.js";

const SHOWN_MS = 4000;
const TOASTS_AT_ONCE = 3;

const toasts = h("div", { class: "toasts", role: "status" });
const spoken = h("div", { class: "unseen", "aria-live": "polite" });

/** A live region is heard only if it was on the page before its text. */
export const noticeRegions = [toasts, spoken];

/** @param {string} text */
export function toast(text) {
  const element = h("p", { class: "toast" }, text);
  for (const old of [...toasts.children]) if (old.textContent === text) old.remove();
  if (toasts.children.length === TOASTS_AT_ONCE) toasts.firstChild?.remove();
  toasts.append(element);
  setTimeout(() => element.remove(), SHOWN_MS);
}

/** Have a screen reader say something that sighted players can see. @param {string} text */
export function announce(text) {
  const element = h("p", {}, text);
  spoken.append(element);
  setTimeout(() => element.remove(), SHOWN_MS);
}

/**
 * Wait for a request, and tell the player why if it is refused.
 *  @param {Promise<unknown>} request
 */
export async function attempt(request) {
  try {
    await request;
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    toast(explain(error));
  }
}

import { Refusal } from "../../net/session.js";
import { h } from "../dom.js";
import { explain } from "../format.js";

const SHOWN_MS = 4000;

const toasts = h("div", { class: "toasts", role: "status" });
const spoken = h("div", { class: "unseen", "aria-live": "polite" });

/** A live region is heard only if it was on the page before its text. */
export const noticeRegions = [toasts, spoken];

/** @param {string} text */
export function toast(text) {
  const element = h("p", { class: "toast" }, text);
  toasts.replaceChildren(element);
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

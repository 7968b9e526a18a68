import { hrefOf } from "../../addresses.js";
import { texts } from "../../texts.js";
import { button, h, setText } from "../dom.js";
import { openDialog } from "../parts/dialog.js";
import { icon } from "../parts/icons.js";
import { copy } from "../parts/room-link.js";

/** @import { Session } from "../../net/session.js" */

/**
 * Show a link to copy or scan. Gives the key of the button that was pressed.
 * @param {string} title @param {string[]} paragraphs @param {string} url
 * @param {AbortSignal} [lifetime] The link's. The dialog closes with it.
 * @param {Record<string, string>} [buttons]
 */
export function shareLink(title, paragraphs, url, lifetime, buttons) {
  const words = texts.links;
  const field = h("input", { readonly: true, value: url, "aria-label": words.link });
  const outcome = h("p", { class: "hint", role: "status" });
  const copyIt = () => copy(field, (text) => setText(outcome, text));
  const qr = hrefOf(`/${url.split("/").slice(-2).join("/")}/qr.svg`);
  const content = [
    ...paragraphs.map((text) => h("p", {}, text)),
    h("img", { class: "qr shared", src: qr, alt: words.qr }),
    h("div", { class: "row" }, field, button("button", copyIt, icon("link"), texts.lobby.copy)),
    outcome,
  ];
  lifetime?.addEventListener("abort", () => field.closest("dialog")?.close());
  return openDialog(title, content, { ...buttons, close: texts.close });
}

/** @param {Session} session @param {boolean} [renew] @returns {Promise<void>} */
export async function shareContactLink(session, renew) {
  const { title, body, renewal } = texts.links.contact;
  const { url } = await session.fetch("link", { type: "get_contact_link", renew });
  if ((await shareLink(title, body, url, undefined, { renewal })) === "renewal")
    await shareContactLink(session, true);
}

/** @param {Session} session */
export async function shareDeviceLink(session) {
  const { title, body } = texts.links.device;
  const { url, expires_at = null } = await session.fetch("link", { type: "link_device" });
  const minutes = Math.max(1, Math.round(session.clock.until(expires_at) / 60_000));
  const life = new AbortController();
  setTimeout(() => life.abort(), session.clock.until(expires_at));
  await shareLink(title, body(minutes), url, life.signal);
}

/** @param {Session} session @param {Wire.Invitation} invitation */
export async function shareInvitation(session, { invitation_id, url, receiver }) {
  const { title, body } = texts.links.invitation;
  const life = new AbortController();
  session.received.listen((message) => {
    const isThisOne = message.type === "invitation" && message.invitation_id === invitation_id;
    if (isThisOne && message.state !== "pending") life.abort();
  }, life.signal);
  await shareLink(title, body(receiver?.name), url, life.signal);
  life.abort();
}

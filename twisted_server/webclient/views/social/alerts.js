/**
 * Tells of invitations in the tab's title and by notifications. A hidden tab gets no animation
 * frames, so none of this waits for one.
 */

import { texts } from "../../texts.js";
import { button } from "../dom.js";
import { toast } from "../parts/notices.js";
import { describeTerms } from "./terms.js";

/** @import { App } from "../../app.js" */

const words = texts.invitations;
const permission = () => ("Notification" in window ? Notification.permission : "denied");

/** @param {App} app */
export function raiseAlerts({ session, stored }) {
  const { social } = session;
  /** @type {Map<number, Notification | null>} The invitations that this page has seen pending. */
  const pending = new Map();
  /** The tab's usual title, and the alert that has replaced it. */
  let [plainTitle, alertTitle] = ["", ""];
  /** An acceptance that came while the tab was hidden. */
  let missed = "";

  function retitle() {
    const [first] = session.status === "idle" ? [] : social.incoming;
    if (!document.hidden) missed = "";
    const news = document.hidden && (first ? words.from(first.sender.name) : missed);
    if (!news && !alertTitle) return;
    if (document.title !== alertTitle) plainTitle = document.title;
    document.title = news ? words.tabTitle(news) : plainTitle;
    alertTitle = news ? document.title : "";
  }

  /** @param {Wire.Invitation} invitation */
  function hear(invitation) {
    const { invitation_id: id, state, sender, receiver } = invitation;
    const isMine = sender.player_id === social.myId;
    if (state === "pending") {
      if (!pending.has(id))
        pending.set(id, isMine ? null : notify(words.from(sender.name), invitation));
      return;
    }
    pending.get(id)?.close();
    if (!pending.delete(id)) return;
    if (state !== "open") {
      // Nobody sees a toast in a hidden tab, so there the sender gets a prompt, which stays.
      if (isMine && !document.hidden) stored.noteHeard(invitation);
      return toast(words.ended[state]((isMine ? receiver : sender)?.name, isMine));
    }
    if (!isMine) return;
    missed = words.acceptedBy(receiver?.name ?? "");
    notify(missed, invitation);
  }

  session.received.listen((message) => message.type === "invitation" && hear(message));
  session.changed.listen(retitle);
  document.addEventListener("visibilitychange", retitle);
}

/** @param {string} title @param {Wire.Invitation} invitation */
function notify(title, invitation) {
  if (!document.hidden || permission() !== "granted") return null;
  try {
    const notification = new Notification(title, { body: describeTerms(invitation) });
    notification.onclick = () => window.focus();
    return notification;
  } catch {
    return null; // Android shows them only for a service worker.
  }
}

/** Browsers grant notifications only on a click, and only in a secure context. */
export function notificationOffer() {
  if (!isSecureContext || permission() !== "default") return null;
  const ask = () => Notification.requestPermission().then(() => offer.remove());
  const offer = button("link", ask, words.notify);
  return offer;
}

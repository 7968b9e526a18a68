/** The screen for an invitation, contact or device link. It logs in only once the player agrees. */

import { hrefOf } from "../../addresses.js";
import { oneShotRequest } from "../../net/one-shot-request.js";
import { Refusal } from "../../net/session.js";
import { texts } from "../../texts.js";
import { button, form, h } from "../dom.js";
import { explain } from "../format.js";
import { confirm } from "../parts/dialog.js";
import { attempt } from "../parts/notices.js";
import { befriend } from "../social/befriend.js";
import { askToLeave } from "../social/leaving.js";
import { describeTerms } from "../social/terms.js";
import { whoIsPlaying } from "../social/who.js";

/** @import { App } from "../../app.js" */
/** @import { Child } from "../dom.js" */
/** @typedef {{app: App, link: string, reread: () => Promise<Wire.ServerMessage | null>}} Visit */

const words = texts.links;

/** @param {App} app @param {string} link */
export function linkScreen(app, link) {
  const element = h("div", { class: "page narrow linked" }, h("h1", {}, words.opening));
  const visit = { app, link, reread };
  let shown = "";

  /** @param {Child[]} content */
  function show(...content) {
    element.replaceChildren(h("div", { class: "stack" }, ...content));
    const first = element.querySelector("[data-first-focus]") ?? element.querySelector("h1");
    if (first instanceof HTMLElement) first.focus();
  }

  async function reread() {
    try {
      const found = await askAboutLink(app, { type: "open_link", link });
      if (JSON.stringify(found) === shown) return found;
      shown = JSON.stringify(found);
      if (found?.type === "invitation") show(...invitation(visit, found));
      if (found?.type === "link") show(...{ contact, device }[found.kind](visit, found.player));
      return found;
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      shown = "";
      const retry = button("button primary large", reread, texts.trouble.retry);
      if (error.code === "bad_link") show(...deadEnd(...words.invalid));
      else if (error.code === "members_only") show(...deadEnd(...texts.groups.linkRefused));
      else if (error.code === "not_allowed") show(...deadEnd(...texts.groups.linkNotAllowed));
      else show(...heading(words.unread, explain(error)), retry);
      return null;
    }
  }

  void reread();
  return {
    element,
    update: () => element.toggleAttribute("inert", app.settingUp && app.session.isOnline),
  };
}

/**
 * A member's link opens only for another member, who therefore logs in first.
 * @param {App} app @param {Wire.ClientMessage} request
 */
async function askAboutLink({ session, presence }, request) {
  if (!session.membership) return oneShotRequest(request);
  if (!(await presence.connect())) throw new Refusal({ code: "in_use" });
  return session.fetch(["invitation", "link"], request);
}

/** @param {string} title @param {string} lead */
function heading(title, lead) {
  return [h("h1", { tabindex: -1 }, title), h("p", { class: "lead" }, lead)];
}

const wayHome = () => h("a", { class: "link", href: hrefOf("/") }, texts.trouble.home);

/** @param {string} title @param {string} lead */
const deadEnd = (title, lead) => [...heading(title, lead), wayHome()];

/** The person whom it was sent to may be at the sender's computer. @param {App} app */
const ownLink = (app) => [...heading(...words.own), whoIsPlaying(app).element, wayHome()];

/**
 * The main button, and who would press it.
 *  @param {App} app  @param {string} label  @param {() => Promise<unknown>} action
 */
function consent(app, label, action) {
  const who = whoIsPlaying(app);
  let isBusy = false;

  async function act() {
    if (isBusy) return;
    isBusy = true;
    await attempt(action()).finally(() => (isBusy = false));
  }

  return form(
    "stack",
    () => who.require(act, true),
    who.element,
    h("button", { class: "button primary large" }, label),
  );
}

/** @param {Visit} visit @param {Wire.Invitation} invited */
function invitation({ app, link, reread }, invited) {
  const { state, sender } = invited;
  if (state !== "pending") return deadEnd(words.ended[state], words.askAgain(sender.name));
  if (app.isMe(sender)) return ownLink(app);

  async function accept() {
    const activeTab = await app.presence.tabs?.activeTab();
    const leaving = await askToLeave(activeTab?.stake, "accept");
    // The invitation may have ended meanwhile, and then no other tab should be disconnected.
    const latest = leaving && (await reread());
    if (latest?.type !== "invitation" || latest.state !== "pending") return;
    await app.takeOver(activeTab, () => app.session.ask({ type: "accept", link, ...leaving }));
  }

  const decline = () => attempt(askAboutLink(app, { type: "decline", link })).then(reread);
  return [
    ...heading(texts.invitations.from(sender.name), describeTerms(invited)),
    consent(app, texts.invitations.accept, accept),
    button("button large", decline, texts.invitations.decline),
    wayHome(),
  ];
}

/** @param {Visit} visit @param {Wire.Named} owner */
function contact({ app, link }, owner) {
  if (app.isMe(owner)) return ownLink(app);
  const add = async () =>
    app.takeOver(await app.presence.tabs?.activeTab(), () => befriend(app.session, owner, link));
  return [
    ...heading(words.contact.question(owner.name), words.contact.effect),
    consent(app, words.contact.confirm, add),
    wayHome(),
  ];
}

/** @param {Visit} visit @param {Wire.Named} owner */
function device({ app, link }, owner) {
  const { question, effect, become, replace, already } = words.device;
  if (app.isMe(owner)) return deadEnd(...already(owner.name));

  async function useDeviceLink() {
    if (!app.isKnown || (await confirm(...replace(app.name, owner.name))))
      await app.useDeviceLink(link);
  }

  return [
    ...heading(question(owner.name), effect),
    button("button primary large", useDeviceLink, become(owner.name)),
    wayHome(),
  ];
}

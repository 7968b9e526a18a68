/** Signs in whoever's card has just been scanned. */

import { hrefOf } from "../../addresses.js";
import { Refusal } from "../../net/session.js";
import { texts } from "../../texts.js";
import { button, h } from "../dom.js";
import { focusOn } from "../focus.js";
import { explain } from "../format.js";
import { toast } from "../parts/notices.js";
import { groupChoices } from "../social/group-choices.js";
import { movesLeftBy } from "../social/signing-out.js";

/** @import { App } from "../../app.js" */
/** @import { Child } from "../dom.js" */

const words = texts.groups.card;

/** The server puts the card in the page. It is read once, so that Back cannot use it again. */
function takeCard() {
  const tag = document.querySelector("meta[name=card]");
  tag?.remove();
  return tag?.getAttribute("content");
}

/** @param {App} app */
export function cardScreen(app) {
  const element = h("div", { class: "page narrow" });
  let card = takeCard();
  const last = app.people.current;

  /** @param {string} title @param {string} lead @param {Child} [action] */
  function explainFailure(title, lead, action) {
    const home = h("a", { class: "link", href: hrefOf("/") }, texts.trouble.home);
    const content = [h("h1", {}, title), h("p", { class: "lead" }, lead), action];
    element.replaceChildren(
      h("div", { class: "stack" }, ...content, groupChoices(app).element, home),
    );
    focusOn(element);
  }

  async function signIn() {
    if (!card) return explainFailure(...words.missing);
    element.replaceChildren(h("h1", {}, words.reading));
    try {
      await app.signInWith({ card });
      const left = app.people.current.playerId !== last.playerId && movesLeftBy(app, last);
      if (left) toast(left);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      const retry = button("button primary large", signIn, texts.trouble.retry);
      if (["bad_link", "bad_pin", "bad_token"].includes(error.code))
        explainFailure(...words.invalid);
      else explainFailure(words.unread, explain(error), retry);
    }
  }

  // The browser may keep a page that was left, and show it to the next child.
  addEventListener("pagehide", () => (card = null));
  void signIn();
  return { element };
}

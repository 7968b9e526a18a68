import { texts } from "../../texts.js";
import { button, h, setText } from "../dom.js";
import { signOut } from "../social/signing-out.js";

/** @import { App } from "../../app.js" */

/** In the top bar: the member's name, and the button that signs them out. @param {App} app */
export function signedIn(app) {
  const name = h("bdi");
  const done = button("button", () => signOut(app), texts.groups.signOut);
  const element = h("div", { class: "signed-in" }, name, done);
  return {
    element,
    update() {
      const { membership } = app.session;
      element.hidden = !membership;
      setText(name, membership ? app.name : "");
    },
  };
}

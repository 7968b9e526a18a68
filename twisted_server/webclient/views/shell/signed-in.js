import { texts } from "../../texts.js";
import { button, h, setText } from "../dom.js";
import { signOut } from "../social/signing-out.js";

/** @import { App } from "../../app.js" */

const words = texts.groups;

/** In the top bar: the member's name, and the button that signs them out. @param {App} app */
export function signedIn(app) {
  const name = h("bdi");
  const done = button("button", () => signOut(app));
  const element = h("div", { class: "signed-in" }, name, done);
  return {
    element,
    update() {
      const { membership } = app.session;
      element.hidden = !membership;
      setText(name, membership ? app.name : "");
      setText(done, membership?.shared_devices ? words.done : words.signOut);
    },
  };
}

import { texts } from "../../texts.js";
import { h, setAttributes, setText } from "../dom.js";
import { initialOf } from "../parts/player.js";

/** A contact's badge, name and presence. */
export function contactTag() {
  const badge = h("span", { class: "badge", "aria-hidden": true });
  const [name, remark] = [h("bdi", { class: "name" }), h("small")];
  const element = h("span", { class: "name-tag contact-tag" }, badge, name, " ", remark);
  return {
    element,
    /** @param {Wire.Contact} contact @param {string | false} [instead] */
    update(contact, instead) {
      setAttributes(element, { "data-presence": contact.presence });
      setAttributes(badge, { "data-initial": initialOf(contact) });
      setText(name, contact.name);
      setText(remark, instead || texts.contacts.states[contact.presence ?? contact.state]);
    },
  };
}

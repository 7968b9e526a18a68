import { texts } from "../../texts.js";
import { button, h, keyedList, setAttributes } from "../dom.js";
import { attempt } from "../parts/notices.js";
import { contactTag } from "../parts/player.js";
import { invite, newWithContacts } from "../social/inviting.js";

/** @import { Session } from "../../net/session.js" */

const DRAG_TYPE = "application/x-ninefold-contact";

/**
 * The contacts who could play now, to be pressed, or dragged onto the board.
 *  @param {Session} session  @param {HTMLElement} board
 */
export function contactStrip(session, board) {
  const list = h("ul", { "aria-label": texts.contacts.online });
  const advice = h("p", { class: "hint" }, texts.invitations.drag);
  const element = h("div", { class: "contact-strip" }, list, advice);
  const invitingDrop = (/** @type {string | null} */ label) =>
    setAttributes(board, { "data-drop": label });
  const show = keyedList(
    list,
    (/** @type {Wire.Contact} */ contact) => `${contact.player_id}/${contact.name}`,
    ({ player_id, name }) => {
      const tag = contactTag();
      // The item drags and not its button, which Firefox would refuse.
      const dragging = {
        draggable: "true",
        ondragstart(/** @type {DragEvent} */ { dataTransfer }) {
          dataTransfer?.setData(DRAG_TYPE, String(player_id));
          invitingDrop(texts.invitations.drop(name));
        },
        ondragend: () => invitingDrop(null),
      };
      const choose = button("", () => newWithContacts(session, player_id), tag.element);
      return {
        element: h("li", dragging, choose),
        update: tag.update,
        remove: () => invitingDrop(null),
      };
    },
  );

  const allowDrop = (/** @type {DragEvent} */ event) =>
    event.dataTransfer?.types.includes(DRAG_TYPE) && event.preventDefault();
  setAttributes(board, {
    ondragenter: allowDrop,
    ondragover: allowDrop,
    ondrop(/** @type {DragEvent} */ event) {
      event.preventDefault();
      const playerId = Number(event.dataTransfer?.getData(DRAG_TYPE));
      if (playerId) void attempt(invite(session, playerId));
    },
  });
  return {
    element,
    update() {
      const reachable = session.social.contacts.filter(({ kinds }) => kinds?.length);
      show(reachable);
      element.hidden = !reachable.length || !session.allows("invitations");
    },
  };
}

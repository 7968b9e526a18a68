import { texts } from "../../texts.js";
import { button, every, h, keyedList, setText } from "../dom.js";
import { gameSummary, termsOf } from "../format.js";

/** @import { Session } from "../../net/session.js" */
/** @import { WhenOnline } from "./contacts-card.js" */

const MAIN_ROOM = "main";
const LIST_REFRESH_MS = 5000;
const words = texts.home;

/**
 * The list needs a login, which would disconnect a tab that is playing, so it is loaded on request.
 * @param {Session} session @param {WhenOnline} whenOnline @param {(code: string) => void} join
 * @param {AbortSignal} lifetime
 */
export function publicRooms(session, whenOnline, join, lifetime) {
  const list = h("ul", { class: "rooms", "aria-label": words.publicRooms });
  const none = h("p", { class: "hint", role: "status" });
  const refresh = () => session.tell({ type: "list_rooms" });
  const browse = button("link", whenOnline(refresh), words.browse);
  const show = keyedList(
    list,
    (/** @type {Wire.ListedRoom} */ room) => room.code,
    ({ code }) => {
      const [title, detail] = [h("strong"), h("small")];
      return {
        element: h(
          "li",
          {},
          button("choice", () => join(code), title, detail),
        ),
        update(room) {
          setText(title, gameSummary({ mode: room.mode, terms: termsOf(room) }));
          setText(
            detail,
            texts.facts(
              code,
              texts.lobby.seats(room.players, room.seats),
              texts.phases[room.state],
            ),
          );
        },
      };
    },
  );
  session.received.listen((message) => {
    if (message.type !== "rooms") return;
    show(message.rooms);
    setText(none, message.rooms.length ? "" : words.noRooms);
  }, lifetime);
  every(LIST_REFRESH_MS, lifetime, refresh);
  const main = button("link", () => join(MAIN_ROOM), words.mainRoom);
  return h("div", {}, h("div", { class: "links" }, browse, main), list, none);
}

import { Remembered } from "../../net/memory.js";
import { ROOM_CODE, roomPath } from "../../routes.js";
import { texts } from "../../texts.js";
import { button, card, every, form, h, keyedList, options, setText } from "../dom.js";
import { gameSummary, OFFERED_MODES } from "../format.js";
import { modeIcon } from "../parts/icons.js";
import { nameField } from "../parts/name-field.js";
import { attempt } from "../parts/notices.js";
import { contactsCard } from "../social/contacts-card.js";
import { savesCard } from "../social/saves-card.js";

/** @import { App } from "../../app.js" */
/** @typedef {ReturnType<typeof nameField>} NameField */

const MAIN_ROOM = "main";
const LIST_REFRESH_MS = 5000;
const words = texts.home;

/** @param {App} app @param {AbortSignal} lifetime */
export function homeScreen(app, lifetime) {
  const name = nameField(app);
  const join = (/** @type {string} */ code) => name.require(() => app.go(roomPath(code)));
  const lastRoom = app.lastRoom.value;
  const modes = OFFERED_MODES.map((mode) =>
    button(
      "choice",
      () => name.require(() => attempt(app.createRoom(mode))),
      modeIcon(mode),
      h("strong", {}, texts.modes[mode].name),
      h("small", {}, texts.modes[mode].hint),
    ),
  );
  const whenOnline = (/** @type {() => unknown} */ action) => () =>
    name.require(() => attempt(app.connect().then((isOnline) => isOnline && action())));
  const contacts = contactsCard(app, whenOnline);
  const element = h(
    "div",
    { class: "page home" },
    h(
      "div",
      { class: "welcome" },
      h("h1", {}, words.title),
      h("p", { class: "lead" }, words.lead),
      quickGame(app, name),
      lastRoom && button("button", () => join(lastRoom), words.back(lastRoom)),
    ),
    savesCard(app, whenOnline, lifetime),
    contacts.element,
    card(words.create, "modes", ...modes),
    card(words.join, "", codeForm(join), publicRooms(app, name, join, lifetime)),
  );
  return {
    element,
    update() {
      element.toggleAttribute("inert", app.settingUp && app.session.isOnline);
      contacts.update();
    },
  };
}

/** @param {App} app @param {NameField} name */
function quickGame(app, name) {
  const remembered = new Remembered("localStorage", "difficulty", "easy");
  /** @type {HTMLSelectElement} */
  const difficulty = h(
    "select",
    {
      "aria-label": texts.settings.labels.difficulty,
      onchange: () => (remembered.value = difficulty.value),
    },
    ...options(texts.difficulties, remembered.value),
  );
  return form(
    "quick",
    () =>
      name.require(() => attempt(app.playBots(/** @type {Wire.Difficulty} */ (difficulty.value)))),
    name.element,
    h(
      "div",
      { class: "row" },
      h("button", { class: "button primary large" }, words.play),
      difficulty,
    ),
  );
}

/** @param {(code: string) => void} join */
function codeForm(join) {
  const problem = h("p", { class: "problem", role: "alert" });
  const input = h("input", {
    "aria-label": words.code,
    placeholder: words.code,
    autocapitalize: "characters",
    autocomplete: "off",
    spellcheck: "false",
    oninput: () => setText(problem, ""),
  });

  function submit() {
    // A whole link may have been pasted.
    const code = input.value.replace(/^.*\/r\/|\s/g, "").split("/")[0];
    if (ROOM_CODE.test(code)) join(code);
    else setText(problem, words.codeNeeded);
  }

  return form(
    "",
    submit,
    h("div", { class: "row" }, input, h("button", { class: "button" }, words.enter)),
    problem,
  );
}

/**
 * The list needs a login, which would take over a tab that is playing. So it waits to be asked for.
 * @param {App} app @param {NameField} name @param {(code: string) => void} join @param {AbortSignal} lifetime
 */
function publicRooms(app, name, join, lifetime) {
  const { session } = app;
  const list = h("ul", { class: "rooms", "aria-label": words.publicRooms });
  const none = h("p", { class: "hint", role: "status" });
  const refresh = () => session.tell({ type: "list_rooms" });
  const browse = button(
    "link",
    () => name.require(() => app.connect().then(refresh)),
    words.browse,
  );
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
          setText(title, gameSummary(room.mode, room));
          setText(
            detail,
            [code, texts.lobby.seats(room.players, room.seats), texts.phases[room.state]].join(
              " · ",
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

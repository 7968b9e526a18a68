import { StoredValue } from "../../net/stored-value.js";
import { ROOM_CODE, roomPath } from "../../routes.js";
import { texts } from "../../texts.js";
import { button, card, form, h, options, setText } from "../dom.js";
import { OFFERED_MODES } from "../format.js";
import { contactsCard } from "../home/contacts-card.js";
import { publicRooms } from "../home/public-rooms.js";
import { savesCard } from "../home/saves-card.js";
import { modeIcon } from "../parts/icons.js";
import { nameField } from "../parts/name-field.js";
import { attempt } from "../parts/notices.js";

/** @import { App } from "../../app.js" */
/** @import { NameField } from "../parts/name-field.js" */

const words = texts.home;

/** @param {App} app @param {AbortSignal} lifetime */
export function homeScreen(app, lifetime) {
  const name = nameField(app);
  const join = (/** @type {string} */ code) => name.require(() => app.go(roomPath(code)));
  const lastRoom = app.stored.lastRoom.value;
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
  const remembered = new StoredValue("localStorage", "difficulty", "easy");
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

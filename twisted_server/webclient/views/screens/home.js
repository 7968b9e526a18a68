import { hrefOf } from "../../addresses.js";
import { isSameCode } from "../../net/known-groups.js";
import { isChallenge } from "../../net/challenge-lookup.js";
import {
  challengePath,
  couldBeChallenge,
  groupPath,
  pathOfTyped,
  roomPath,
  routeOf,
} from "../../routes.js";
import { texts } from "../../texts.js";
import { button, card, form, h, setText, setVariables } from "../dom.js";
import { contactsCard } from "../home/contacts-card.js";
import { dueCard } from "../home/due-card.js";
import { newRoomCard } from "../home/new-room-card.js";
import { publicRooms } from "../home/public-rooms.js";
import { quickGame } from "../home/quick-game.js";
import { ratingCard } from "../home/rating-card.js";
import { savesCard } from "../home/saves-card.js";
import { attempt } from "../parts/notices.js";
import { groupChoices } from "../social/group-choices.js";
import { whoIsPlaying } from "../social/who.js";

/** @import { App } from "../../app.js" */

const words = texts.home;

/** @param {App} app @param {AbortSignal} lifetime */
export function homeScreen(app, lifetime) {
  const { session, presence } = app;
  const who = whoIsPlaying(app, true);
  const go = (/** @type {string} */ path) => who.require(() => app.go(path));
  const join = (/** @type {string} */ code) => go(roomPath(code));
  const back = button("button primary large", () => join(session.lastRoom));
  const elsewhere = h(
    "p",
    { class: "elsewhere" },
    texts.elsewhere.playing,
    button("button primary", () => app.playHere(), texts.elsewhere.playHere),
  );
  const [title, lead] = [h("h1"), h("p", { class: "lead" })];
  const toGroup = button("button primary large", () => join(session.membership?.code ?? ""));
  const groups = groupChoices(app);
  const quick = quickGame(app, who);
  const newRoom = newRoomCard(app, who);
  const whenOnline = (/** @type {() => unknown} */ action) => () =>
    who.require(() => attempt(presence.connect().then((isOnline) => isOnline && action())));
  const saves = savesCard(app, whenOnline, lifetime);
  const contacts = contactsCard(app, whenOnline);
  const element = h(
    "div",
    { class: "page home" },
    h(
      "div",
      { class: "welcome" },
      title,
      lead,
      toGroup,
      groups.element,
      quick.element,
      // These appear after the login. Higher up, they would take a tap meant for "Not you?".
      elsewhere,
      back,
    ),
    dueCard(app, lifetime).element,
    saves.element,
    ratingCard(session, lifetime).element,
    contacts.element,
    newRoom.element,
    card(words.join, "", codeForm(follow), publicRooms(session, whenOnline, join, lifetime)),
  );

  /** A pupil who types their group's code is not asked for a name first. @param {string} path */
  async function follow(path) {
    const route = routeOf(path);
    if (route.page === "card") return location.assign(hrefOf(path));
    if (route.page === "group" || route.page === "challenge") return app.go(path);
    const code = route.page === "room" ? route.code : "";
    const group = code && (await app.signIn.groupCode(code));
    const isChallenges = !group && couldBeChallenge(code) && (await isChallenge(code));
    if (lifetime.aborted) return;
    if (isChallenges) app.go(challengePath(code));
    else if (!group) go(path);
    else if (app.isKnown) join(group);
    else app.go(groupPath(group));
  }

  return {
    element,
    update() {
      const { membership } = session;
      setText(title, membership ? texts.groups.hello(app.name) : words.title);
      setText(lead, membership ? texts.groups.signedInTo(membership.name) : words.lead);
      setText(toGroup, membership ? texts.groups.toRoom(membership.name) : "");
      toGroup.hidden = !membership;
      newRoom.element.hidden = !session.allows("own_rooms");
      element.toggleAttribute("inert", app.settingUp && session.isOnline);
      elsewhere.hidden = session.status !== "idle" || presence.elsewhere !== "playing";
      const isOffered = isSameCode(session.lastRoom, membership?.code);
      back.hidden = !session.lastRoom || !elsewhere.hidden || isOffered;
      element.toggleAttribute("data-offers-return", !back.hidden || !elsewhere.hidden);
      setText(back, words.back(session.lastRoom));
      for (const part of [who, groups, quick, saves, contacts, newRoom]) part.update();
    },
  };
}

export function focusCodeField() {
  const field = document.querySelector(".code-form input");
  if (field instanceof HTMLElement) field.focus();
}

/** @param {(path: string) => void} go */
function codeForm(go) {
  const problem = h("p", { class: "problem", role: "alert" });
  const input = h("input", {
    "aria-label": words.code,
    placeholder: words.code,
    autocapitalize: "characters",
    autocomplete: "off",
    spellcheck: "false",
    oninput: () => setText(problem, ""),
  });
  setVariables(input, { letters: words.code.length });

  function submit() {
    const path = pathOfTyped(input.value);
    if (path) go(path);
    else setText(problem, words.codeNeeded);
  }

  return form(
    "code-form",
    submit,
    h("div", { class: "row" }, input, h("button", { class: "button" }, words.enter)),
    problem,
  );
}

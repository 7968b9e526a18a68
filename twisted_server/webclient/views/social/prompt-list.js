import { texts } from "../../texts.js";
import { button, h, keyedList, setAttributes, setText } from "../dom.js";
import { icon } from "../parts/icons.js";
import { promptCard } from "../parts/prompt.js";
import { befriend } from "./befriend.js";
import { askToLeave } from "./leaving.js";
import { shareInvitation } from "./share.js";
import { describeTerms } from "./terms.js";

/** @import { App } from "../../app.js" */
/** @import { Session } from "../../net/session.js" */
/** @import { Prompt } from "../parts/prompt.js" */

const words = texts.invitations;

/**
 * Lists invitations and contact requests. `recall` brings back those put aside during a game.
 * @param {App} app
 */
export function promptList(app) {
  const { session } = app;
  /** @type {Set<string>} The prompts that the player has hidden until the game is over. */
  const putAside = new Set();
  const list = h("ul");
  const count = h("span");
  const recall = button(
    "button recall",
    () => setAside(() => putAside.clear()),
    icon("mail"),
    count,
  );
  const element = h("aside", { class: "prompts", "aria-label": words.title }, list);
  const show = keyedList(list, (/** @type {Prompt} */ prompt) => prompt.key, cardWithCross);

  /** @param {() => unknown} change */
  function setAside(change) {
    change();
    update();
  }

  /** @param {Prompt} prompt */
  function cardWithCross(prompt) {
    const later = button(
      "icon-button",
      () => setAside(() => putAside.add(prompt.key)),
      icon("cross"),
    );
    setAttributes(later, { "aria-label": words.later });
    const card = promptCard(prompt);
    card.element.append(later);
    return {
      element: card.element,
      /** @param {Prompt} prompt */
      update(prompt) {
        card.update(prompt);
        later.hidden = !session.room?.game;
      },
    };
  }

  function update() {
    if (!session.room?.game) putAside.clear();
    // In a game the notice of a lost connection takes their place, and none could be answered.
    const isShown = session.room?.game ? session.isOnline : session.status !== "idle";
    const all = isShown && app.route.page !== "link" ? prompts(app) : [];
    const shown = all.filter(({ key }) => !putAside.has(key));
    show(shown);
    element.hidden = !shown.length;
    recall.hidden = !all.length || shown.length > 0;
    setAttributes(recall, { "aria-label": words.recall(all.length) });
    setText(count, all.length);
  }

  return { element, recall, update };
}

/** @param {App} app @returns {Prompt[]} */
function prompts(app) {
  const { session } = app;
  const { social, room } = session;
  // The start page lists contact requests itself, and they are not worth disturbing a game for.
  const requests = room && !room.game && session.allows("contacts") ? social.everyone : [];
  const incoming = session.allows("invitations") ? social.incoming : [];
  return [
    ...incoming.map((each) => received(session, each)),
    ...app.stored.waitingDuels.map((each) => accepted(app, each)),
    ...app.stored.unheardEndings.map((each) => ended(app, each)),
    ...social.sent("pending").map((each) => sent(session, each)),
    ...requests.filter(({ state }) => state === "asking").map((each) => request(session, each)),
  ];
}

/** @param {Session} session @param {Wire.Invitation} invitation @returns {Prompt} */
function received(session, invitation) {
  const { invitation_id, sender } = invitation;

  async function accept() {
    const leaving = await askToLeave(session.room?.leaveRisk, "accept");
    if (leaving) await session.ask({ type: "accept", invitation_id, ...leaving });
  }

  return {
    key: `received/${invitation_id}`,
    title: words.from(sender.name),
    detail: describeTerms(invitation),
    answers: [
      [words.decline, () => session.ask({ type: "decline", invitation_id })],
      [words.accept, accept],
    ],
  };
}

/** @param {Session} session @param {Wire.Invitation} invitation @returns {Prompt} */
function sent(session, invitation) {
  const { invitation_id, receiver } = invitation;
  return {
    key: `sent/${invitation_id}`,
    title: words.waitingFor(receiver?.name),
    isCalm: true,
    answers: [
      [words.showLink, () => shareInvitation(session, invitation)],
      [words.cancel, () => session.ask({ type: "cancel_invitation", invitation_id })],
    ],
  };
}

/** @param {App} app @param {Wire.Invitation} invitation @returns {Prompt} */
function accepted(app, invitation) {
  const { session } = app;
  const room = String(invitation.room);

  async function join() {
    const leaving = await askToLeave(session.room?.leaveRisk, "accept");
    if (!leaving) return;
    if (!leaving.save) await session.ask({ type: "leave_room", ...leaving });
    await session.ask({ type: "join_room", room });
  }

  return {
    key: `accepted/${room}`,
    title: words.acceptedBy(invitation.receiver?.name ?? ""),
    detail: describeTerms(invitation),
    answers: [
      [words.dismiss, async () => app.stored.forgetDuel(room)],
      [words.join, join],
    ],
  };
}

/** @param {App} app @param {Wire.Invitation} invitation @returns {Prompt} */
function ended({ stored }, invitation) {
  const { invitation_id, state, receiver } = invitation;
  return {
    key: `ended/${invitation_id}`,
    title: words.ended[state](receiver?.name, true),
    detail: describeTerms(invitation),
    answers: [[words.dismiss, async () => stored.noteHeard(invitation)]],
  };
}

/** @param {Session} session @param {Wire.Contact} contact @returns {Prompt} */
function request(session, contact) {
  const { player_id, name } = contact;
  return {
    key: `request/${player_id}`,
    title: texts.contacts.request(name),
    answers: [
      [words.decline, () => session.ask({ type: "remove_contact", player_id })],
      [words.accept, () => befriend(session, contact)],
    ],
  };
}

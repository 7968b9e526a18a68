/** "New with contacts". The dialog and a drop on the board both end in `invite`. */

import { texts } from "../../texts.js";
import { h, keyedList } from "../dom.js";
import { openDialog } from "../parts/dialog.js";
import { attempt } from "../parts/notices.js";
import { contactTag } from "../parts/player.js";
import { askToLeave } from "./leaving.js";
import { shareInvitation } from "./share.js";
import { asSettings, duelTerms, termFields } from "./terms.js";

/** @import { Session } from "../../net/session.js" */

const BY_LINK = 0;
const words = texts.invitations;

/**
 * Invite a contact, or make only a link, on the terms that were last chosen.
 *  @param {Session} session  @param {number} playerId
 */
export async function invite(session, playerId) {
  const leaving = await askToLeave(session.room?.leaveRisk, "invite");
  if (!leaving) return;
  const { mode, ...settings } = asSettings(duelTerms.value);
  await session.ask({
    type: "invite",
    player_id: playerId || undefined,
    mode,
    settings,
    ...leaving,
  });
  const sent = session.social.sent("pending").pop();
  const isReached = session.social.byPlayerId.get(playerId)?.kinds?.length;
  if (sent && !isReached) await shareInvitation(session, sent);
}

/** @param {Session} session @param {number} [chosen] */
export async function newWithContacts(session, chosen) {
  const life = new AbortController();
  const people = whomField(session, chosen, life.signal);
  const buttons = { cancel: texts.cancel, ok: words.ok };
  const answer = await openDialog(
    words.create,
    [people.element, ...termFields(duelTerms)],
    buttons,
  );
  life.abort();
  if (answer === "ok") await attempt(invite(session, people.chosen()));
}

/** @param {Session} session @param {number | undefined} chosen @param {AbortSignal} lifetime */
function whomField(session, chosen, lifetime) {
  const { social } = session;
  let choice = chosen ?? social.contacts.find(({ kinds }) => kinds?.length)?.player_id ?? BY_LINK;
  const radio = (/** @type {number} */ id) =>
    h("input", {
      type: "radio",
      name: "whom",
      checked: id === choice,
      autofocus: id === choice,
      onchange: () => (choice = id),
      onkeydown(event) {
        if (event.key !== "Enter") return;
        event.preventDefault();
        event.target.closest("dialog").close("ok");
      },
    });
  const list = h("div");
  const show = keyedList(
    list,
    (/** @type {Wire.Contact} */ contact) => contact.player_id,
    ({ player_id }) => {
      const [input, tag] = [radio(player_id), contactTag()];
      return {
        element: h("label", {}, input, tag.element),
        update(contact) {
          input.disabled = contact.presence !== "offline" && !contact.kinds?.length;
          tag.update(contact, input.disabled && words.unable);
        },
      };
    },
  );
  session.changed.listen(() => show(social.contacts), lifetime);
  show(social.contacts);
  const element = h(
    "fieldset",
    { class: "whom" },
    h("legend", {}, words.whom),
    list,
    h("label", {}, radio(BY_LINK), h("span", {}, words.byLink)),
  );
  return { element, chosen: () => choice };
}

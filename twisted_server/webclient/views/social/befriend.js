import { texts } from "../../texts.js";
import { button, setAttributes } from "../dom.js";
import { icon } from "../parts/icons.js";
import { attempt, toast } from "../parts/notices.js";

/** @import { Session } from "../../net/session.js" */

/**
 * Ask, or agree, to be someone's contact.
 *  @param {Session} session  @param {Wire.Named} player  @param {string} [link]
 */
export async function befriend(session, { player_id, name }, link) {
  await session.ask({ type: "add_contact", ...(link ? { link } : { player_id }) });
  const isMutual = session.social.byPlayerId.get(player_id)?.state === "contact";
  toast(isMutual ? texts.contacts.added(name) : texts.contacts.asked(name));
}

/**
 * A button beside a name. It is hidden once the player has asked, or the two are contacts.
 *  @param {Session} session  @param {Wire.Named & {bot?: boolean}} player
 */
export function befriendButton(session, player) {
  const { social } = session;
  const add = () => attempt(befriend(session, player).then(() => update()));
  const element = button("icon-button befriend", add, icon("befriend"));

  function update(latest = player) {
    player = latest;
    const state = social.byPlayerId.get(player.player_id)?.state ?? "asking";
    const label = texts.contacts.add(player.name);
    const isOther = !player.bot && player.player_id !== social.myId;
    setAttributes(element, {
      hidden: !isOther || state !== "asking" || !session.allows("contacts"),
      "aria-label": label,
      title: label,
    });
  }

  update();
  return { element, update };
}

import { texts } from "../../texts.js";
import { card, h, keyedList, setText } from "../dom.js";
import { memberNames, membersOf, ownTeamSentence, teamTag } from "../parts/team.js";

/** @import { Room } from "../../model/room.js" */

const words = texts.teams;

/** The next game's teams, as far as they are known. Other modes have none. @param {Room} room */
export function teamsCard(room) {
  const own = h("p");
  const list = h("ul", { class: "team-list" });
  const isOwn = (/** @type {Wire.Team} */ { team }) => team === room.keptTeams?.own;
  const keyOf = (/** @type {Wire.Team} */ team) => `${team.team}/${isOwn(team)}`;
  const show = keyedList(list, keyOf, (first) => {
    const names = h("span");
    const attributes = { class: isOwn(first) ? "mine" : null, "data-team": first.team };
    return {
      element: h("li", attributes, teamTag(first.team, isOwn(first)), names),
      update: (team) => setText(names, memberNames(team, membersOf(team, room))),
    };
  });
  const element = card(words.title, "teams", own, list);
  return {
    element,
    update() {
      const teams = room.keptTeams?.teams ?? [];
      element.hidden = room.mode.placings !== "team";
      list.hidden = !teams.length;
      const unknown = teams.length ? room.amSeated && words.placedAtStart : words.drawnAtStart;
      setText(own, ownTeamSentence(room.keptTeams, room) || unknown || "");
      own.hidden = !own.textContent;
      show(teams);
    },
  };
}

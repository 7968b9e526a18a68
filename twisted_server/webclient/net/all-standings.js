/** @import { Session } from "./session.js" */

/**
 * A result's standings, fetched page by page if they came cut. Rejects with a `Refusal`.
 * @param {Session} session @param {Wire.EndGame} end
 */
export async function allStandings(session, { match_id, standings, total }) {
  if (total === undefined) return standings;
  /** @type {Wire.Standing[]} */
  const all = [];
  while (all.length < total) {
    const page = await session.fetch("standings", {
      type: "get_standings",
      match_id,
      offset: all.length,
    });
    if (!page.standings.length) break;
    all.push(...page.standings);
  }
  return all;
}

/** @import { Game } from "./game.js" */
/** @import { Room } from "./room.js" */
/** @typedef {{player: Wire.Player, rank?: number, cells: number, share: number}} Placing */

/**
 * The standings while a game runs. `cells` is how many the player has filled. `rank` is
 * missing where unlisted players may be ahead.
 * @param {Room} room @param {Game} game @returns {Placing[]}
 */
export function ranking(room, game) {
  const authors = game.puzzles.flatMap((puzzle) => puzzle.authors);
  const entries = room.seated.map((player) => {
    const cells = game.isShared
      ? authors.filter((author) => author === player.player_id).length
      : game.blanks - (player.cells_left ?? game.blanks);
    const finish = player.finished ? (game.finishes.get(player.player_id)?.time_ms ?? 0) : Infinity;
    return { player, cells, finish };
  });
  /** @type {(a: typeof entries[0], b: typeof entries[0]) => number} */
  const compare = (a, b) => (a.finish === b.finish ? b.cells - a.cells : a.finish - b.finish);
  let rank = 1;
  return entries.sort(compare).map((entry, index) => {
    if (index && compare(entries[index - 1], entry)) rank = index + 1;
    const { player, cells } = entry;
    return {
      player,
      cells,
      rank: room.isSureOf(rank) ? rank : game.finishes.get(player.player_id)?.rank,
      share: game.blanks ? cells / game.blanks : 0,
    };
  });
}

/**
 * The first `count` entries. If a needed entry ranks lower, it replaces the last of them.
 * @template T @param {T[]} ranked @param {number} count @param {(entry: T) => boolean} isNeeded
 */
export function leaders(ranked, count, isNeeded) {
  const needed = ranked.slice(count).find(isNeeded);
  return needed ? [...ranked.slice(0, count - 1), needed] : ranked.slice(0, count);
}

/** @import { Game } from "./game.js" */
/** @import { Room } from "./room.js" */
/** @typedef {{player: Wire.Player, cells: number, share: number}} Progress `cells` are filled. */

/**
 * The order in which a running game lists its players: the finishers by the server's rank, and
 * then the others by the share of their grid that is filled. That is no rank, because a filled cell
 * may be wrong. Those whose progress is withheld are left out.
 * @param {Room} room @param {Game} game @returns {Progress[]}
 */
export function byProgress(room, game) {
  const authors = game.puzzles.flatMap((puzzle) => puzzle.authors);
  const isTold = (/** @type {Wire.Player} */ player) =>
    game.isShared || !room.hidesProgress || player.cells_left !== null || player === room.me;
  const entries = [...room.seated, ...game.leavers].filter(isTold).map((player) => {
    const blanks = player.cells_dealt ?? game.blanks;
    const cells = game.isShared
      ? authors.filter((author) => author === player.player_id).length
      : blanks - (player.cells_left ?? blanks);
    return { player, cells, share: blanks ? cells / blanks : 0 };
  });
  const rankOf = (/** @type {Progress} */ { player }) => player.rank ?? Number.MAX_SAFE_INTEGER;
  return entries.sort((a, b) => rankOf(a) - rankOf(b) || b.share - a.share);
}

/**
 * The first `count` entries. If a needed entry ranks lower, it replaces the last of them.
 * @template T @param {T[]} ranked @param {number} count @param {(entry: T) => boolean} isNeeded
 */
export function leaders(ranked, count, isNeeded) {
  const needed = ranked.slice(count).find(isNeeded);
  return needed ? [...ranked.slice(0, count - 1), needed] : ranked.slice(0, count);
}

/**
 * Safari has `Array.findLast` only since 15.4.
 * @template T
 * @param {T[]} items @param {(item: T) => unknown} matches
 */
export const findLast = (items, matches) => [...items].reverse().find(matches);

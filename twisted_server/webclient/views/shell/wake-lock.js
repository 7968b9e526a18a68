/** @import { Session } from "../../net/session.js" */

/**
 * Keep the screen on while in a room. Browsers allow that only over HTTPS and on localhost, and
 * drop the lock whenever the page is hidden.
 * @param {Session} session
 */
export function stayAwakeInRooms(session) {
  /** @type {Promise<WakeLockSentinel | null> | null} */
  let lock = null;

  function update() {
    const isWanted = Boolean(session.room) && !document.hidden;
    if (isWanted === Boolean(lock)) return;
    void lock?.then((held) => held?.release());
    // A device that is saving its battery may refuse.
    lock = isWanted ? navigator.wakeLock.request("screen").catch(() => null) : null;
  }

  if (!("wakeLock" in navigator)) return;
  session.changed.listen(update);
  document.addEventListener("visibilitychange", update);
}

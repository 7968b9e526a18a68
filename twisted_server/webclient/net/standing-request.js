/** @import { Session } from "./session.js" */

/**
 * For requests that replace the one before and that the server forgets with the connection, such as
 * `cursor` and `watch`. The latest is sent at most once per `gapMs`, and again after each login.
 * @param {Session} session @param {string} type @param {number} gapMs @param {AbortSignal} lifetime
 * @returns {(fields: Wire.Fields) => void}
 */
export function standingRequest(session, type, gapMs, lifetime) {
  /** @type {Wire.Fields | null} */
  let wanted = null;
  let sent = "";
  let pause = 0;

  function flush() {
    if (pause || !wanted || lifetime.aborted || JSON.stringify(wanted) === sent) return;
    sent = JSON.stringify(wanted);
    session.tell(type, wanted);
    pause = setTimeout(() => {
      pause = 0;
      flush();
    }, gapMs);
  }

  session.loggedIn.listen(() => {
    sent = "";
    flush();
  }, lifetime);
  return (fields) => {
    wanted = fields;
    flush();
  };
}

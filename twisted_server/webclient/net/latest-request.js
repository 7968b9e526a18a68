/** @import { Session } from "./session.js" */

/**
 * For requests that replace the one before and that the server forgets with the connection, such as
 * `cursor` and `watch`. The latest is sent at most once per `gapMs`, and again after each login
 * or a refusal for the rate limit.
 * @param {Session} session @param {number} gapMs @param {AbortSignal} lifetime
 * @returns {(request: Wire.ClientMessage) => void}
 */
export function latestRequest(session, gapMs, lifetime) {
  /** @type {Wire.ClientMessage | null} */
  let wanted = null;
  let sent = "";
  let pause = 0;

  function flush() {
    if (pause || !wanted || lifetime.aborted || JSON.stringify(wanted) === sent) return;
    sent = JSON.stringify(wanted);
    session.ask(wanted).catch(({ code }) => code === "rate_limited" && sendAgain());
    pause = setTimeout(() => {
      pause = 0;
      flush();
    }, gapMs);
  }

  function sendAgain() {
    sent = "";
    flush();
  }

  session.loggedIn.listen(sendAgain, lifetime);
  return (request) => {
    wanted = request;
    flush();
  };
}

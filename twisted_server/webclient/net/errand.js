import { Line } from "./line.js";
import { Refusal } from "./session.js";

/**
 * One request on a connection of its own, without the login that would take over a playing tab.
 * Gives the message that came before the `ack`, or rejects with a `Refusal`.
 * @param {Wire.ClientMessage} request @returns {Promise<Wire.ServerMessage | null>}
 */
export function errand(request) {
  return new Promise((resolve, reject) => {
    /** @type {Wire.ServerMessage | null} */
    let reply = null;
    const fail = (error = { code: "offline" }) => {
      line.close();
      reject(new Refusal(error));
    };
    const line = new Line({
      opened: () => line.send({ ...request, seq: 1 }),
      received(message) {
        if (message.type === "error") return fail(message);
        if (message.type === "disconnect" && message.reason === "server_full")
          return fail({ code: message.reason });
        if (message.type !== "ack") return void (reply = message);
        line.close();
        resolve(reply);
      },
      quiet: fail,
      lost: fail,
    });
    line.open();
  });
}

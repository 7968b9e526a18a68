import { ReconnectingSocket } from "./reconnecting-socket.js";
import { Refusal } from "./session.js";

/**
 * Send one request on a connection of its own. It does not log in, so no tab is disconnected.
 * Gives the message that came before the `ack`, or rejects with a `Refusal`.
 * @param {Wire.ClientMessage} request @returns {Promise<Wire.ServerMessage | null>}
 */
export function oneShotRequest(request) {
  return new Promise((resolve, reject) => {
    /** @type {Wire.ServerMessage | null} */
    let reply = null;
    const fail = (error = { code: "offline" }) => {
      socket.close();
      reject(new Refusal(error));
    };
    const socket = new ReconnectingSocket({
      opened: () => socket.send({ ...request, seq: 1 }),
      received(message) {
        if (message.type === "error") return fail(message);
        if (message.type === "disconnect" && message.reason === "server_full")
          return fail({ code: message.reason });
        if (message.type !== "ack") return void (reply = message);
        socket.close();
        resolve(reply);
      },
      quiet: fail,
      lost: fail,
    });
    socket.open();
  });
}

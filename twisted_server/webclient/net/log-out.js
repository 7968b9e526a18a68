import { ReconnectingSocket } from "./reconnecting-socket.js";

/**
 * Have the server end a token, on a connection of its own, however long it takes to appear.
 * The token is only in this page's memory by now, so it goes with the page.
 * @param {string} token
 */
export function logOut(token) {
  const ask = () => socket.send({ type: "log_out", token, seq: 1 });
  /** @type {ReconnectingSocket} */
  const socket = new ReconnectingSocket({
    opened: ask,
    received({ type }) {
      if (type === "ack") socket.close();
      if (type === "error") socket.backOff();
    },
    quiet: ask,
    lost() {},
  });
  socket.open();
}

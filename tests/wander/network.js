/** Watches the page's sockets and frames, so that the test can wait for them and need not sleep. */

window.wander = { heard: {} };

{
  const ROUND_TRIP_SEQ = 2 ** 50; // far above the page's own
  const sockets = new Set();
  const frames = new Set();
  let roundTrips = 0;

  window.WebSocket = class extends WebSocket {
    unanswered = new Set();

    constructor(...given) {
      super(...given);
      sockets.add(this);
      this.addEventListener("close", () => sockets.delete(this));
      this.addEventListener("message", (event) => this.#overhear(event));
    }

    send(text) {
      const { seq } = JSON.parse(text);
      if (seq) this.unanswered.add(seq);
      super.send(text);
    }

    get isBusy() {
      const isAsking = this.readyState === this.OPEN && this.unanswered.size > 0;
      return isAsking || this.readyState === this.CONNECTING;
    }

    #overhear(event) {
      const message = JSON.parse(event.data);
      wander.heard[message.type] = message;
      this.unanswered.delete(message.seq);
      if (message.seq > ROUND_TRIP_SEQ) event.stopImmediatePropagation();
      if (message.type !== "error") return;
      // Marked, so that the server's own words are recognised wherever the page shows them.
      const marked = { ...message, message: `[server: ${message.code}] ${message.message}` };
      Object.defineProperty(event, "data", { value: JSON.stringify(marked) });
    }
  };

  const requestFrame = requestAnimationFrame.bind(window);
  window.requestAnimationFrame = (draw) => {
    const frame = requestFrame((time) => (frames.delete(frame), draw(time)));
    frames.add(frame);
    return frame;
  };

  // A dialog's answer reaches the page in a later event, which also removes the dialog.
  const isAnswering = () => document.querySelector("dialog:not([open])") !== null;
  const isBusy = () =>
    frames.size > 0 || isAnswering() || [...sockets].some((socket) => socket.isBusy);

  /** Once this is answered, all that the server sent before it has arrived. */
  wander.startRoundTrip = () => {
    const request = { type: "keep_alive", id: 0, seq: ROUND_TRIP_SEQ + ++roundTrips };
    for (const socket of sockets)
      if (socket.readyState === socket.OPEN) socket.send(JSON.stringify(request));
  };

  /** Whether, within this time, every request was answered and every answer drawn. */
  wander.comesToRest = async (patienceMs) => {
    const deadline = performance.now() + patienceMs;
    do await new Promise((resolve) => setTimeout(resolve, 2));
    while (isBusy() && performance.now() < deadline);
    return !isBusy();
  };
}

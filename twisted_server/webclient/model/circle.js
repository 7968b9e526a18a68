const ORDER = ["asking", "online", "playing", "offline", "asked", "blocked"];

/** The client's copy of its player's contacts and invitations, from the server's messages alone. */
export class Circle {
  /** @type {Map<number, Wire.Contact>} */
  ties = new Map();
  /** @type {Map<number, Wire.Invitation>} */
  invitations = new Map();
  myId = 0;

  /** Requests to answer first, then those who could play now. */
  get everyone() {
    const place = (/** @type {Wire.Contact} */ tie) => ORDER.indexOf(tie.presence ?? tie.state);
    return [...this.ties.values()].sort(
      (a, b) => place(a) - place(b) || a.name.localeCompare(b.name),
    );
  }

  get contacts() {
    return this.everyone.filter(({ state }) => state === "contact");
  }

  get incoming() {
    return [...this.invitations.values()].filter(
      ({ state, sender }) => state === "pending" && sender.player_id !== this.myId,
    );
  }

  /** Oldest first. @param {Wire.Invitation["state"]} state */
  sent(state) {
    return [...this.invitations.values()].filter(
      (each) => each.state === state && each.sender.player_id === this.myId,
    );
  }

  /** @param {Wire.ServerMessage} message */
  apply(message) {
    switch (message.type) {
      case "connection_info":
        this.myId = message.player_id;
        this.ties.clear();
        this.invitations.clear();
        break;
      case "contacts":
        if (message.whole) this.ties.clear();
        for (const tie of message.contacts) {
          if (tie.state === "none") this.ties.delete(tie.player_id);
          else this.ties.set(tie.player_id, tie);
        }
        break;
      case "invitation":
        this.invitations.set(message.invitation_id, message);
    }
  }
}

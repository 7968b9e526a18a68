const ORDER = ["asking", "online", "playing", "offline", "asked", "blocked"];

/** The client's copy of its player's contacts and invitations, from the server's messages alone. */
export class SocialState {
  /** @type {Map<number, Wire.Contact>} */
  byPlayerId = new Map();
  /** @type {Map<number, Wire.Invitation>} */
  invitations = new Map();
  myId = 0;

  /** All entries, with requests to answer first, and then the contacts who could play now. */
  get everyone() {
    const place = (/** @type {Wire.Contact} */ contact) =>
      ORDER.indexOf(contact.presence ?? contact.state);
    return [...this.byPlayerId.values()].sort(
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

  /**
   * The player's own invitations in this state, oldest first.
   *  @param {Wire.Invitation["state"]} state
   */
  sent(state) {
    return [...this.invitations.values()].filter(
      (each) => each.state === state && each.sender.player_id === this.myId,
    );
  }

  clear() {
    this.byPlayerId.clear();
    this.invitations.clear();
  }

  /** @param {Wire.ServerMessage} message */
  apply(message) {
    switch (message.type) {
      case "connection_info":
        this.myId = message.player_id;
        this.clear();
        break;
      case "contacts":
        if (message.whole) this.byPlayerId.clear();
        for (const contact of message.contacts) {
          if (contact.state === "none") this.byPlayerId.delete(contact.player_id);
          else this.byPlayerId.set(contact.player_id, contact);
        }
        break;
      case "invitation":
        this.invitations.set(message.invitation_id, message);
    }
  }
}

// The least that a race needs on Colyseus: no rules, no storage, and the library's defaults.
import { Room, Server } from "@colyseus/core";
import { schema, t } from "@colyseus/schema";
import { WebSocketTransport } from "@colyseus/ws-transport";

const EMPTY_CELLS = 45;
const PATCH_MS = 50;

const RaceState = schema({ cells_left: t.map("uint8") }, "RaceState");

class Race extends Room {
  state = new RaceState();
  patchRate = PATCH_MS;

  onCreate({ seats }) {
    this.maxClients = seats;
    this.onMessage("move", (client, { seq, value }) => {
      this.state.cells_left.set(client.sessionId, value ? EMPTY_CELLS - 1 : EMPTY_CELLS);
      client.send("ack", seq);
    });
  }

  onJoin(client) {
    this.state.cells_left.set(client.sessionId, EMPTY_CELLS);
  }

  onLeave(client) {
    this.state.cells_left.delete(client.sessionId);
  }
}

const server = new Server({ transport: new WebSocketTransport(), greet: false });
server.define("race", Race);
await server.listen(Number(process.argv[2]), "127.0.0.1");

// node colyseus.mjs: prints its address.
import { randomInt, randomUUID } from "node:crypto";
import { Room, Server } from "@colyseus/core";
import { schema, StateView, t } from "@colyseus/schema";
import { WebSocketTransport } from "@colyseus/ws-transport";

const Seat = schema({ secret: t.string().view() }, "Seat");
const Table = schema({ seats: t.map(Seat), seat: t.string(), face: t.uint8(), text: t.string() }, "Table");

class Dice extends Room {
  onCreate() {
    this.state = new Table();
    // Left alone, it would hold each move until the next patch, up to 50 ms later.
    this.patchRate = null;
    this.onMessage("roll", (client, text) => {
      Object.assign(this.state, { seat: client.sessionId, face: randomInt(1, 7), text });
      this.broadcastPatch();
    });
  }

  onJoin(client) {
    const seat = new Seat({ secret: randomUUID().slice(0, 8) });
    this.state.seats.set(client.sessionId, seat);
    client.view = new StateView();
    client.view.add(seat);
  }
}

const transport = new WebSocketTransport();
const server = new Server({ transport, greet: false });
server.define("dice", Dice);
await server.listen(0, "127.0.0.1");
console.log(`http://127.0.0.1:${transport.server.address().port}`);

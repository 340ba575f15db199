// node load.mjs PROTOCOL URL: the load generator. It takes one order a line, as JSON, and answers each.
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import protocols from "./protocols.mjs";

const [protocol, url] = process.argv.slice(2);
const FILLING_AT_ONCE = 16;
const PATIENCE_MS = 20_000;
const rooms = [];
let lastOther = "";

async function openRoom() {
  const room = {
    ...(await protocols[protocol](url)),
    made: 0,
    waiting: new Set(),
    latest: Promise.resolve(),
  };
  for (const seat of room.seats) {
    // Every server sends the text as it is, so finding it is all the decoding that a frame needs.
    seat.on("message", (frame) => {
      if (!room.waiting.has(seat) || !frame.includes(room.text)) lastOther = frame;
      else if (room.waiting.delete(seat) && !room.waiting.size) room.arrived();
    });
  }
  rooms.push(room);
}

// The seats take turns. Resolves when all of them have the move.
function move(room) {
  const number = room.made++;
  const seat = number % room.seats.length;
  const text = `Throw ${number} decides who goes first`.padEnd(40, "!");
  room.text = Buffer.from(text);
  room.waiting = new Set(room.seats);
  room.seats[seat].send(room.move(seat, text, number));
  return new Promise((resolve) => (room.arrived = resolve));
}

const total = (of) => rooms.reduce((sum, room) => sum + of(room), 0);
const moves = () => total((room) => room.made);
const bytes = () => total((room) => room.seats.reduce((sum, seat) => sum + seat.tcp.bytesRead, 0));

const orders = {
  async fill({ count }) {
    let left = count - rooms.length;
    const filler = async () => {
      while (left-- > 0) await openRoom();
    };
    await Promise.all(Array.from({ length: FILLING_AT_ONCE }, filler));
    return { connections: total((room) => room.seats.length) };
  },

  async warm({ each }) {
    const play = async (room) => {
      while (room.made < each) await move(room);
    };
    await Promise.all(rooms.map(play));
    return {};
  },

  // Every room makes its next move as soon as its last has arrived.
  async flood({ seconds }) {
    const [began, movesBefore, bytesBefore] = [performance.now(), moves(), bytes()];
    const play = async (room) => {
      while (performance.now() < began + seconds * 1000) await move(room);
    };
    await Promise.all(rooms.map(play));
    const took = (performance.now() - began) / 1000;
    return { seconds: took, moves: moves() - movesBefore, bytes: bytes() - bytesBefore };
  },

  // Moves fall due on a schedule. One that waits for its room's last is timed from before that wait.
  async pace({ seconds, rate }) {
    const [began, ms] = [performance.now(), []];
    for (let n = 0; n < seconds * rate; n++) {
      const early = began + (n * 1000) / rate - performance.now();
      if (early > 0) await sleep(early);
      const [room, due] = [rooms[n % rooms.length], performance.now()];
      room.latest = room.latest.then(() => move(room)).then(() => ms.push(performance.now() - due));
    }
    await Promise.all(rooms.map((room) => room.latest));
    return { ms };
  },
};

for await (const line of createInterface({ input: process.stdin })) {
  const order = JSON.parse(line);
  const stuck = () => {
    throw new Error(`"${order.do}" did not finish. The last frame that was not a move: ${lastOther}`);
  };
  const watch = setTimeout(stuck, (order.seconds ?? 40) * 1000 + PATIENCE_MS);
  console.log(JSON.stringify(await orders[order.do](order)));
  clearTimeout(watch);
}
process.exit();

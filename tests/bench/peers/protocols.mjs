// How to fill a room of each server, and how a move is written for it.
// Each gives { seats, move(seat, text, number) }, where `number` counts the room's moves from 0.
import { once } from "node:events";
import { request } from "node:http";
import { text as readText } from "node:stream/consumers";
import WebSocket from "ws";

const NAMES = ["Ann", "Bo", "Cy", "Di", "Ed", "Flo"];

// Not fetch, which costs the generator more time than the servers take to answer.
async function post(url, body, headers = {}) {
  const asked = request(url, { method: "POST", headers: { "Content-Type": "application/json", ...headers } });
  const [reply] = await once(asked.end(JSON.stringify(body)), "response");
  const answer = await readText(reply);
  if (reply.statusCode >= 300) throw new Error(`${url} answered ${reply.statusCode}: ${answer}`);
  return JSON.parse(answer);
}

// `greet` gets each frame until it returns true, which means that the seat has the room's state.
function connect(url, greet, headers) {
  const ws = new WebSocket(url, { headers, perMessageDeflate: false, skipUTF8Validation: true });
  return new Promise((resolve) => {
    ws.on("upgrade", ({ socket }) => (ws.tcp = socket));
    ws.on("close", (code) => {
      throw new Error(`The server closed a socket with code ${code}.`);
    });
    ws.on("message", function greeting(frame) {
      if (!greet(frame, ws)) return;
      ws.off("message", greeting);
      resolve(ws);
    });
  });
}

const tablehost = (format) => async (url) => {
  const people = [await post(`${url}/api/rooms`, { name: NAMES[0] })];
  const room = `${url}/api/rooms/${people[0].room}`;
  for (const name of NAMES.slice(1)) people.push(await post(`${room}/seats`, { name }));
  const bearer = ({ token }) => ({ Authorization: `Bearer ${token}` });
  const deck = NAMES.map(() => crypto.randomUUID().slice(0, 8));
  const deal = { do: "arm", kind: "deal", knobs: { deck, show_deck: false } };
  await post(`${room}/moves`, deal, bearer(people[0]));
  const hasOneSecret = (frame) => deck.filter((face) => frame.includes(face)).length === 1;
  const seats = [];
  for (const person of people) {
    seats.push(await connect(`${room}/socket?format=${format}`, hasOneSecret, bearer(person)));
  }
  return { seats, move: (seat, title, id) => JSON.stringify({ id, do: "arm", kind: "roll", title }) };
};

// Socket.IO packets: 0 opens, 2 and 3 are ping and pong, 40 joins a namespace, 42 is an event.
async function boardgame(url) {
  const { matchID } = await post(`${url}/games/dice/create`, { numPlayers: NAMES.length });
  const event = (...parts) => `42/dice,${JSON.stringify(parts)}`;
  const [seats, keys] = [[], []];
  for (const playerName of NAMES) {
    keys.push((await post(`${url}/games/dice/${matchID}/join`, { playerName })).playerCredentials);
  }
  for (const [seat, key] of keys.entries()) {
    const ws = await connect(`${url}/socket.io/?EIO=4&transport=websocket`, (frame, ws) => {
      const packet = String(frame);
      if (packet.startsWith("0")) ws.send("40/dice,");
      if (packet.startsWith("40")) ws.send(event("sync", matchID, `${seat}`, key, NAMES.length));
      return packet.startsWith('42/dice,["matchData"');
    });
    seats.push(ws.on("message", (frame) => frame.length === 1 && ws.send("3")));
  }
  function move(seat, text, number) {
    const payload = { type: "roll", args: [text], playerID: `${seat}`, credentials: keys[seat] };
    return event("update", { type: "MAKE_MOVE", payload }, number, matchID, `${seat}`);
  }
  return { seats, move };
}

const [JOIN_ROOM, ROOM_DATA, ROOM_STATE] = [10, 13, 14];
// A message's type and text, as MessagePack writes a string of under 32 bytes and one of under 256.
const ROLL = Buffer.from([ROOM_DATA, 0xa4, ...Buffer.from("roll"), 0xd9]);

async function colyseus(url) {
  const seats = [];
  let way = "create/dice";
  while (seats.length < NAMES.length) {
    const { processId, roomId, sessionId } = await post(`${url}/matchmake/${way}`, {});
    way = `joinById/${roomId}`;
    const ws = await connect(`${url}/${processId}/${roomId}?sessionId=${sessionId}`, ([code], ws) => {
      if (code === JOIN_ROOM) ws.send(Buffer.of(JOIN_ROOM));
      return code === ROOM_STATE;
    });
    seats.push(ws);
  }
  return { seats, move: (seat, text) => Buffer.concat([ROLL, Buffer.of(text.length), Buffer.from(text)]) };
}

export default { json: tablehost("json"), html: tablehost("html"), boardgame, colyseus };

// One socket, kept open. A move is sent again, under the same id, until it is answered.
import { setServerTime } from "./clock.js";
import { lang } from "./dom.js";
import { code, room, word } from "./here.js";
import { keepProof } from "./proofs.js";

const SILENCE_MS = 40_000;
const MISSED_BEAT_MS = 17_000;
const LONGEST_WAIT_MS = 8_000;

const unanswered = new Map();
let listener;
let socket = null;
let ready = false;
let ended = false;
let failures = 0;
let heardAt = 0;
let timer;

/** `crypto.randomUUID` is missing over plain HTTP; `getRandomValues` is not. */
export function newId() {
  return [...crypto.getRandomValues(new Uint32Array(3))].map((n) => n.toString(36)).join("-");
}

/** Resolves with the server's answer, however many connections that takes. */
export function send(move, id = newId()) {
  const text = JSON.stringify({ ...move, id });
  if (new Blob([text]).size > room.dataset.frameLimit) {
    return Promise.resolve({ ok: false, message: word("tooBig") });
  }
  return new Promise((resolve) => {
    unanswered.set(id, { text, resolve });
    if (ready) socket.send(text);
  });
}

/** `to.frame` gets the room's frames, `to.state` "open" or "lost", and `to.bye` the last word. */
export function connect(to) {
  listener = to;
  open();
  const wake = () => {
    if (!document.hidden && (!ready || Date.now() - heardAt > MISSED_BEAT_MS)) open();
  };
  document.addEventListener("visibilitychange", wake);
  addEventListener("online", wake);
  addEventListener("offline", lose);
}

function open() {
  if (ended) return;
  drop();
  const scheme = location.protocol === "https:" ? "wss" : "ws";
  const path = room.dataset.socket ?? `/api/rooms/${code}/socket`;
  socket = new WebSocket(`${scheme}://${location.host}${path}?format=html&lang=${lang}`);
  socket.onmessage = (event) => hear(JSON.parse(event.data));
  socket.onclose = lose;
  timer = setTimeout(lose, LONGEST_WAIT_MS);
}

function drop() {
  clearTimeout(timer);
  ready = false;
  if (!socket) return;
  socket.onmessage = socket.onclose = null;
  socket.close();
  socket = null;
}

function lose() {
  if (ended) return;
  drop();
  listener.state("lost");
  // Spread out, so that a roomful of phones does not come back in the same instant.
  const wait = Math.min(LONGEST_WAIT_MS, 400 * 2 ** failures++) * (0.5 + Math.random() / 2);
  timer = setTimeout(open, wait);
}

function hear(frame) {
  heardAt = Date.now();
  clearTimeout(timer);
  timer = setTimeout(lose, SILENCE_MS);
  switch (frame.type) {
    case "beat":
      return setServerTime(frame.now);
    case "answer":
      if (frame.proof) keepProof(frame.proof);
      unanswered.get(frame.id)?.resolve(frame);
      return unanswered.delete(frame.id);
    case "bye":
      ended = true;
      drop();
      return listener.bye(frame);
    case "opening":
      ready = true;
      failures = 0;
      for (const { text } of unanswered.values()) socket.send(text);
      listener.state("open");
  }
  listener.frame(frame);
}

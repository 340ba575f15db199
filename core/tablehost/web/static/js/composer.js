// The text box. Neither a draft nor an unanswered line is lost to a reload or a refusal.
import { newId, send } from "./connection.js";
import { byId, composing, element } from "./dom.js";
import { code, toast, word, you } from "./here.js";
import { kept } from "./kept.js";
import { toEnd } from "./stream.js";

const SLOW_MS = 400;

const box = byId("draft");
const draft = kept(`${code}:${you}:draft`);
const outbox = kept(`${code}:${you}:outbox`, "sessionStorage");
const unsent = new Map();
const everyone = { label: word("everyone"), address: {} };
const same = (a, b) => JSON.stringify(a.address) === JSON.stringify(b.address);
let channels = [];
// A target stays chosen after its channel or seat has gone: the line is refused, and never made public.
let target = everyone;

export function showChannels(list) {
  channels = list.map(({ name, label }) => ({ label, address: { channel: name } }));
  aim(target);
}

export function whisperTo(seat) {
  aim({ label: seat.name, address: { to: [seat.id] } });
  box.focus();
}

function aim(chosen) {
  target = chosen;
  const known = [everyone, ...channels];
  const targets = known.some((each) => same(each, target)) ? known : [...known, target];
  byId("targets").hidden = targets.length === 1;
  byId("targets").replaceChildren(...targets.map(chip));
  byId("composer").toggleAttribute("data-private", !same(target, everyone));
  box.placeholder = same(target, everyone) ? word("say") : word("sayTo", target.label);
  changed();
}

function chip(each) {
  const label = each.address.to ? word("whisperTo", each.label) : each.label;
  const button = element("button", { type: "button", className: "chip" }, label);
  button.setAttribute("aria-pressed", same(each, target));
  button.addEventListener("click", () => {
    aim(each);
    box.focus();
  });
  return button;
}

function changed() {
  draft.write(box.value || !same(target, everyone) ? { text: box.value, target } : null);
  box.style.height = "";
  if (box.value) box.style.height = `${box.scrollHeight + box.offsetHeight - box.clientHeight}px`;
}

async function say(id, line) {
  outbox.write([...unsent.set(id, line)]);
  const waiting = element("p", { className: "unsent" }, line.text, element("small", {}, word("sending")));
  const slow = setTimeout(() => byId("outbox").append(waiting), SLOW_MS);
  const answer = await send({ do: "say", text: line.text, ...line.target.address }, id);
  clearTimeout(slow);
  waiting.remove();
  unsent.delete(id);
  outbox.write([...unsent]);
  if (answer.ok) return;
  toast(answer.message);
  box.value = [line.text, box.value].filter(Boolean).join("\n");
  aim(same(line.target, everyone) ? target : line.target);
}

byId("composer").addEventListener("submit", (event) => {
  event.preventDefault();
  const text = box.value;
  if (!text.trim()) return;
  box.value = "";
  changed();
  toEnd();
  say(newId(), { text, target });
});

box.addEventListener("input", changed);
box.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.shiftKey || composing(event)) return;
  event.preventDefault();
  byId("send").click();
});

// Keeps the focus in the box, and so the keyboard on the screen.
byId("send").addEventListener("mousedown", (event) => event.preventDefault());

const saved = draft.read({ text: "", target });
box.value ||= saved.text;
// Until now, a tap would have submitted the form to the server as a page.
byId("send").disabled = false;
aim(saved.target);
for (const [id, line] of outbox.read([])) say(id, line);

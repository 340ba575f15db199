// The text box. Neither a draft nor an unanswered line is lost to a reload or a refusal.
import { about, talkAbout } from "./about.js";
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
const isCard = (each) => "target" in each.address;
let channels = [];
let cards = [];
// A target stays chosen after its channel, seat or card has gone: the line is refused, and never made public.
let target = everyone;

export function showChannels(list) {
  channels = list.map(({ name, label }) => ({ label, address: { channel: name } }));
  aim(target);
}

export function whisperTo(seat) {
  aim({ label: seat.name, address: { to: [seat.id] } });
  box.focus();
}

/** A card takes lines by drawing `data-composer`: its chip's `label`, a `prompt`, and its move as `address`. */
function showCards() {
  const drawn = [...byId("slots").querySelectorAll("[data-composer]")];
  const [before, now] = [cards, drawn.map((node) => JSON.parse(node.dataset.composer))];
  if (JSON.stringify(before) === JSON.stringify(now)) return;
  cards = now;
  // Someone who is in the box may be about to type, with their eyes on the keys.
  if (document.activeElement !== box) leaveSpentCard();
  const fresh = now.find((card) => !before.some((each) => same(each, card)));
  const free = same(target, everyone) || (isCard(target) && !isOffered(target));
  aim(fresh && free && !box.value ? fresh : target);
}

const isOffered = (card) => cards.some((each) => same(each, card));

function leaveSpentCard() {
  if (isCard(target) && !isOffered(target) && !box.value) aim(cards[0] ?? everyone);
}

function aim(chosen) {
  target = chosen;
  const known = [everyone, ...cards, ...channels];
  const targets = known.some((each) => same(each, target)) ? known : [...known, target];
  byId("targets").hidden = targets.length === 1;
  byId("targets").replaceChildren(...targets.map(chip));
  byId("composer").toggleAttribute("data-private", !same(target, everyone));
  box.placeholder = same(target, everyone) ? word("say") : (target.prompt ?? word("sayTo", target.label));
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
  const lasting = !same(target, everyone) && !isCard(target);
  draft.write(box.value || lasting ? { text: box.value, target } : null);
  box.style.height = "";
  if (box.value) box.style.height = `${box.scrollHeight + box.offsetHeight - box.clientHeight}px`;
}

async function say(id, line) {
  outbox.write([...unsent.set(id, line)]);
  const shown = isCard(line.target) ? line.target.label : line.text;
  const waiting = element("p", { className: "unsent" }, shown, element("small", {}, word("sending")));
  const slow = setTimeout(() => byId("outbox").append(waiting), SLOW_MS);
  const answer = await send({ do: "say", text: line.text, about: line.about, ...line.target.address }, id);
  clearTimeout(slow);
  waiting.remove();
  unsent.delete(id);
  outbox.write([...unsent]);
  if (answer.ok) return leaveSpentCard();
  toast(answer.message);
  talkAbout(about ?? line.about);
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
  say(newId(), { text, target, about: isCard(target) ? undefined : about });
  talkAbout();
});

box.addEventListener("input", changed);
box.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.shiftKey || composing(event)) return;
  event.preventDefault();
  byId("send").click();
});

// Keeps the focus in the box, and so the keyboard on the screen.
byId("send").addEventListener("mousedown", (event) => event.preventDefault());

new MutationObserver(showCards).observe(byId("slots"), {
  subtree: true,
  childList: true,
  attributeFilter: ["data-composer"],
});

const saved = draft.read({ text: "", target });
box.value ||= saved.text;
// Until now, a tap would have submitted the form to the server as a page.
byId("send").disabled = false;
aim(saved.target);
for (const [id, line] of outbox.read([])) say(id, line);

// The text box. Neither a draft nor an unanswered line is lost to a reload or a refusal.
import { about, talkAbout } from "./about.js";
import { newId, send } from "./connection.js";
import { isCovering, lift } from "./cover.js";
import { byId, composing, element } from "./dom.js";
import { code, room, toast, word, you } from "./here.js";
import { kept } from "./kept.js";
import { toEnd } from "./stream.js";

const SLOW_MS = 400;

const box = byId("draft");
const draft = kept(`${code}:${you}:draft`);
const outbox = kept(`${code}:${you}:outbox`, "sessionStorage");
const unsent = new Map();
const everyone = { label: word("everyone"), address: {} };
const myself = { label: word("myself"), prompt: word("noteTo"), address: { to: [you] } };
const same = (a, b) => JSON.stringify(a.address) === JSON.stringify(b.address);
const isCard = (each) => "target" in each.address;
const isPrivate = (each) => !same(each, everyone) && !isCard(each);
let channels = [];
// The reader's breakout group. It is kept apart from a game's channels, which the cover leads to.
let groups = [];
const isGroup = (each) => Boolean(each.address.channel?.startsWith("breakout-"));
// The draft on the cover's other side. Words never cross it.
let aside = "";
let inPublic = false;
let cards = [];
// A target stays chosen after its channel, seat or card has gone: the line is refused, and never made public.
let target = everyone;

export function showChannels(list) {
  const all = list.map(({ name, label }) => ({ label, address: { channel: name } }));
  const fresh = all.find((each) => isGroup(each) && !groups.some((had) => same(had, each)));
  [groups, channels] = [all.filter(isGroup), all.filter((each) => !isGroup(each))];
  const free = !box.value && !isCovering() && (same(target, everyone) || isGroup(target));
  if (fresh && free) return aim(fresh);
  if (isGroup(target)) {
    const ended = free && !groups.length && document.activeElement !== box;
    return aim(ended ? everyone : target);
  }
  const stale = target.address.channel ? !channels.some((each) => same(each, target)) : same(target, myself);
  aim(stale && isCovering() && !box.value ? underCover() : target);
}

const underCover = () => channels[0] ?? myself;

/** The reader's own choice of target. */
function choose(chosen) {
  const crosses = isPrivate(chosen) !== isPrivate(target);
  if (crosses && (isCovering() || target.address.channel)) [box.value, aside] = [aside, box.value];
  aim(chosen);
}

/** The cover falls when play returns to the open, unless a line may be on its way. */
function followPlay() {
  const before = inPublic;
  inPublic = Boolean(byId("slots").querySelector('[data-covers=""]'));
  if (inPublic && !before) dropCover();
}

function dropCover() {
  if (isCovering() && isPrivate(target) && !box.value && document.activeElement !== box) choose(everyone);
}

export function whisperTo(seat) {
  choose({ label: seat.name, address: { to: [seat.id] } });
  box.focus();
}

/** A card takes lines by drawing `data-composer`: its chip's `label`, a `prompt`, and its move as `address`. */
function showCards() {
  const open = isCovering() ? ".slot:not([data-private]) " : "";
  const drawn = [...byId("slots").querySelectorAll(`${open}[data-composer]`)];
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
  // Everyone has a chip of this name, whether it leads to a channel or only to themselves.
  const own = isCovering() ? [{ ...underCover(), chip: word("private") }] : channels;
  const more = isCovering() && isPrivate(target) ? channels.slice(1) : [];
  const known = [everyone, ...cards, ...groups, ...own, ...more];
  const targets = known.some((each) => same(each, target)) ? known : [...known, target];
  byId("targets").hidden = targets.length === 1;
  byId("targets").replaceChildren(...targets.map(chip));
  byId("composer").toggleAttribute("data-private", !same(target, everyone));
  const toAll = word(targets.length > 1 ? "sayAll" : "say");
  box.placeholder = same(target, everyone) ? toAll : (target.prompt ?? word("sayTo", target.label));
  lift(isPrivate(target));
  changed();
}

function chip(each) {
  const whispers = each.address.to && !same(each, myself);
  const label = each.chip ?? (whispers ? word("whisperTo", each.label) : each.label);
  const button = element("button", { type: "button", className: "chip" }, label);
  button.setAttribute("aria-pressed", same(each, target));
  button.addEventListener("click", () => {
    choose(each);
    if (!isCovering()) box.focus();
  });
  return button;
}

function changed() {
  draft.write(box.value || isPrivate(target) ? { text: box.value, target } : null);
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
  if (!same(line.target, everyone)) choose(line.target);
  box.value = [line.text, box.value].filter(Boolean).join("\n");
  changed();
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

new MutationObserver(() => {
  showCards();
  followPlay();
}).observe(byId("slots"), {
  subtree: true,
  childList: true,
  attributeFilter: ["data-composer", "data-covers"],
});

byId("slots").addEventListener("click", (event) => {
  if (event.target.closest("[data-lift]")) choose(isPrivate(target) ? everyone : underCover());
});

// What an answered card does next differs from role to role, so it does that under the cover.
byId("slots").addEventListener("click", (event) => {
  if (event.target.closest(".slot[data-private] button[data-move]")) dropCover();
});

room.addEventListener("cover", () => {
  if (isCovering()) return aim(target);
  const leaves = isPrivate(target) && !box.value && document.activeElement !== box;
  if (leaves) box.value = aside;
  aside = "";
  aim(leaves ? everyone : target);
});

const saved = draft.read({ text: "", target });
box.value ||= saved.text;
// Until now, a tap would have submitted the form to the server as a page.
byId("send").disabled = false;
aim(saved.target);
for (const [id, line] of outbox.read([])) say(id, line);

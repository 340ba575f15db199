// The dock. What awaits you comes first; a finished card shrinks to its tab.
import { Idiomorph } from "../vendor/idiomorph.js";
import { ring } from "./bell.js";
import { tick } from "./clock.js";
import { followGame, isDown } from "./cover.js";
import { byId, element } from "./dom.js";
import { room, speak, word } from "./here.js";
import { offerSeats } from "./seats.js";

const LINGER_MS = 8000;
const MARGIN_PX = 12;

const slots = new Map();
// What the reader did to an element, which the server's copy knows nothing about.
const READERS_OWN = new Set(["data-held", "aria-busy"]);
// Whether the server last drew each <details> open. The reader's choice stands until that changes.
const drawnOpen = new WeakMap();

const callbacks = {
  beforeNodeMorphed(old, fresh) {
    if (old.matches?.("form[data-filling], form:focus-within") && old.id === fresh.id) return false;
    if (drawnOpen.has(old)) {
      const drawn = fresh.open;
      if (drawn === drawnOpen.get(old)) fresh.open = old.open;
      drawnOpen.set(old, drawn);
    }
    // A button is matched by position, and may stand for another move now.
    if (old.dataset?.move !== fresh.dataset?.move) old.removeAttribute("aria-busy");
  },
  beforeAttributeUpdated: (name, node, change) => !(READERS_OWN.has(name) && change === "remove"),
};

function draw(slot) {
  const extra = slot.key !== "game" ? "selector" : slot.over && "sequel";
  const html = slot.html + (extra ? byId(extra).innerHTML : "");
  Idiomorph.morph(slot.node, html, { morphStyle: "innerHTML", callbacks });
  for (const details of slot.node.querySelectorAll("details")) {
    if (!drawnOpen.has(details)) drawnOpen.set(details, details.open);
  }
  offerSeats(slot.node);
  slot.tab.replaceChildren(element("span", {}, slot.title));
  // The tab keeps a countdown in sight when its card is not.
  if (slot.deadline) slot.tab.appendChild(element("span")).dataset.deadline = slot.deadline;
}

/** A clock that rings is seen to ring before it folds. */
function linger(slot) {
  slot.opened = true;
  setTimeout(() => {
    slot.opened = false;
    arrange();
  }, LINGER_MS);
}

const hasRung = (slot) => Boolean(slot.node.querySelector("[data-rung]"));
// Something brief that everyone should see, though nobody owes an answer.
const noticeOf = (slot) => slot.node.querySelector("[data-notice]")?.dataset.notice;

function newSlot(key) {
  const node = element("div", { className: "slot" });
  const tab = element("button", { type: "button", className: "chip" });
  const slot = { node, tab };
  node.dataset.key = key;
  node.addEventListener("sent", () => {
    if (node.contains(document.activeElement)) document.activeElement.blur();
    draw(slot);
    tick();
  });
  tab.addEventListener("click", () => {
    slot.opened = slot.folded && (!slot.opened || isFolded());
    arrange();
    if (!node.hidden) bringOut(slot);
  });
  slots.set(key, slot);
  return slot;
}

const isFolded = () => byId("table").hasAttribute("data-folded");

function fold(folded) {
  byId("table").toggleAttribute("data-folded", folded);
  byId("fold").setAttribute("aria-expanded", !folded);
}

function bringOut(slot) {
  fold(false);
  byId("slots").scrollTo({ top: slot.node.offsetTop - MARGIN_PX });
}

export const isOnTable = (handle) => slots.has(handle);
export const titleOf = (handle) => slots.get(handle)?.title ?? handle.split("/").pop();

export function showCard(handle) {
  const slot = slots.get(handle);
  if (!slot) return;
  slot.opened = slot.folded;
  arrange();
  bringOut(slot);
}

const isCovered = (slot) => slot.private && isDown();

function rank(slot) {
  if (slot.owed) return slot.key === "game" ? 1 : 0;
  if (slot.key === "game") return slot.over ? 5 : 2;
  // A sealed card only waits, so what is still changing goes above it.
  return slot.folded ? 6 : slot.node.querySelector('[data-state="sealed"]') ? 4 : 3;
}

/** Moves as few children as it can, and never the one in use: moving an element takes its focus away. */
function order(parent, children) {
  const pivot = children.findIndex((child) => child.contains(document.activeElement));
  children.forEach((child, place) => {
    if (place < pivot) {
      if (parent.children[place] !== child) parent.insertBefore(child, children[pivot]);
    } else if (place !== pivot) {
      const previous = children[place - 1];
      const next = previous ? previous.nextElementSibling : parent.firstElementChild;
      if (next !== child) parent.insertBefore(child, next);
    }
  });
}

function arrange() {
  const ranked = [...slots.values()].sort((a, b) => rank(a) - rank(b));
  for (const slot of ranked) {
    slot.tab.hidden = Boolean(isCovered(slot));
    slot.node.hidden = slot.tab.hidden || Boolean(slot.folded && !slot.opened);
    slot.node.toggleAttribute("data-private", Boolean(slot.private));
    if (slot.folded) slot.tab.setAttribute("aria-expanded", !slot.node.hidden);
    else slot.tab.removeAttribute("aria-expanded");
    for (const part of [slot.node, slot.tab]) part.toggleAttribute("data-owed", slot.owed);
    slot.node.dataset.mark = word("owed");
  }
  order(
    byId("slots"),
    ranked.map((slot) => slot.node),
  );
  order(
    byId("tabs"),
    ranked.map((slot) => slot.tab),
  );
  byId("empty").hidden = ranked.some((slot) => !slot.node.hidden);
}

/** `live` is false for a table that is being caught up on, where a bell would be late. */
export function changeTable(changed, gone, live = true) {
  for (const key of gone) {
    slots.get(key)?.node.remove();
    slots.get(key)?.tab.remove();
    slots.delete(key);
  }
  let newlyOwed = [];
  let added = [];
  for (const fresh of changed) {
    const known = slots.get(fresh.key);
    const slot = known ?? newSlot(fresh.key);
    const redraw = fresh.html !== slot.html || fresh.over !== slot.over;
    if (fresh.owed && !slot.owed) newlyOwed.push(slot);
    if (!fresh.folded && (!known || fresh.over !== slot.over)) added.push(slot);
    if (known && fresh.panel && fresh.folded && !slot.folded) linger(slot);
    const couldRing = live && known && !hasRung(slot);
    const noticed = noticeOf(slot);
    Object.assign(slot, fresh);
    if (redraw) draw(slot);
    if (noticeOf(slot) && noticeOf(slot) !== noticed) added.push(slot);
    if (couldRing && hasRung(slot)) ring();
  }
  arrange();
  followGame();
  tick();
  [newlyOwed, added] = [newlyOwed, added].map((some) => some.filter((slot) => !isCovered(slot)));
  const first = (some) => some.sort((a, b) => rank(a) - rank(b))[0];
  const busy = byId("slots").querySelector("form:focus-within, [data-held]");
  const owing = [...slots.values()].some((slot) => slot.owed && !isCovered(slot));
  if (newlyOwed.length) speak(`${word("owed")}: ${first(newlyOwed).title}`);
  else if (!owing) speak("");
  const next = first(newlyOwed) ?? (owing ? null : first(added));
  if (next && !busy) bringOut(next);
}

export function openTable(all) {
  const keys = new Set(all.map((slot) => slot.key));
  changeTable(
    all,
    [...slots.keys()].filter((key) => !keys.has(key)),
    false,
  );
}

room.addEventListener("cover", () => {
  arrange();
  if (!isDown()) fold(false);
  byId("slots").scrollTo({ top: 0 });
});

// The table shrinks when its text box loses the focus, which would pull a button from under the finger.
byId("slots").addEventListener("mousedown", (event) => {
  if (event.target.closest("button") && document.activeElement.matches("#slots .input"))
    event.preventDefault();
});

byId("fold").addEventListener("click", () => fold(!isFolded()));

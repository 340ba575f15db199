// Tells its reader that it is their turn. The people beside them hear it too, so it follows only what is
// public: in a secret stretch of a game every phone chimes at its start, and none at anything else.
import { buzz, chime, muted } from "./bell.js";
import { byId } from "./dom.js";
import { room, word } from "./here.js";

const pageTitle = document.title;
let known = null;

export function alertTurn() {
  const stretch = room.querySelector("[data-covers]")?.dataset.covers;
  const owed = (which) => [...room.querySelectorAll(`.slot[data-owed]${which}`)].map((s) => s.dataset.key);
  const around = room.querySelector("#around b[data-for]:not([hidden])") ? ["around"] : [];
  const open = stretch ? [`stretch:${stretch}`] : [...owed(":not([data-private])"), ...around];
  const discreet = stretch === undefined ? owed("[data-private]") : [];
  // What was waiting when the page loaded is in front of its reader already.
  const fresh = (calls) => known && calls.some((call) => !known.has(call));
  if (fresh(open)) chime();
  if (fresh(open) || fresh(discreet)) buzz();
  known = new Set([...open, ...discreet]);
  const calling = stretch ? room.hasAttribute("data-unlooked") : known.size;
  document.title = calling ? `● ${word("owed")} · ${pageTitle}` : pageTitle;
}

room.addEventListener("cover", () => queueMicrotask(() => known && alertTurn()));

byId("sound").checked = !muted.read(false);
byId("sound").addEventListener("change", ({ target }) => {
  muted.write(!target.checked);
  chime();
});

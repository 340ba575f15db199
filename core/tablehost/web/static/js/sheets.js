// What a sheet adds to a form: it starts from its panel, and shows how the server reads a typed list.
import { byId, element, parsed } from "./dom.js";
import { code } from "./here.js";

const PAUSE_MS = 250;
const LISTS = '[data-arms] :is([data-kind="list"], [data-kind="grid"])';
const timers = new WeakMap();

async function showReading(blank) {
  const input = blank.querySelector("textarea");
  const typed = input.value;
  const url = `/r/${code}/reading/${blank.closest("form").dataset.arms}/${blank.dataset.field}`;
  // A reading is a courtesy: without one, arming the card still gives the server's verdict.
  const response = await fetch(url, { method: "POST", body: typed }).catch(() => null);
  const html = response?.ok ? await response.text() : "";
  if (input.value !== typed) return;
  const reading = blank.querySelector(".reading") ?? element("p", { className: "reading" });
  reading.replaceChildren(...parsed(html));
  input.closest("label").after(reading);
}

document.addEventListener("input", ({ target }) => {
  const blank = target.closest(LISTS);
  if (!blank) return;
  blank.querySelector(".refusal")?.remove();
  target.removeAttribute("aria-invalid");
  clearTimeout(timers.get(blank));
  timers.set(blank, setTimeout(showReading, PAUSE_MS, blank));
});

document.addEventListener("reset", ({ target }) => {
  for (const reading of target.querySelectorAll(".reading")) reading.remove();
});

// A panel's card says what is written on it. As a default, that leaves a half-made edit alone.
document.addEventListener("click", ({ target }) => {
  const opener = target.closest("[data-open]");
  const form = opener && byId(opener.dataset.open).querySelector("[data-arms]");
  if (!form) return;
  const panel = byId("slots").querySelector(`[data-sheet="${form.dataset.arms}"]`);
  const written = JSON.parse(panel?.dataset.written ?? "{}");
  for (const input of form.querySelectorAll(".input")) {
    input.dataset.blank ??= input.defaultValue;
    input.defaultValue = written[input.name] ?? input.dataset.blank;
    if (written[input.name]) input.closest("details")?.setAttribute("open", "");
  }
});

// The reader's own games on the room's shelf. They are fetched as it opens: the studio may be in another tab.
import { closeDialogs } from "./dialogs.js";
import { byId, element, lang, parsed } from "./dom.js";
import { code, word } from "./here.js";
import { clearRefusal } from "./refusals.js";

const own = byId("own");

async function ask(path, method) {
  try {
    return await (await fetch(`/r/${code}/shelf${path}?lang=${lang}`, { method })).json();
  } catch {
    return { message: word("unreachable") };
  }
}

let drawn = "";

async function refresh() {
  const { html } = await ask("", "GET");
  if (html === undefined || html === drawn) return;
  drawn = html;
  own.replaceChildren(...parsed(html));
  own.hidden = !own.children.length;
}

// At once too, so that the list does not usually move under a finger.
refresh();
document.addEventListener("click", ({ target }) => target.closest('[data-open="shelf"]') && refresh());
addEventListener("focus", () => byId("shelf").open && refresh());
byId("shelf").addEventListener("close", () => clearRefusal(own));

own.addEventListener("click", async ({ target }) => {
  const lid = target.closest("[data-own]");
  if (!lid || lid.hasAttribute("aria-busy")) return;
  lid.setAttribute("aria-busy", "true");
  const answer = await ask(`/${lid.dataset.own}`, "POST");
  lid.removeAttribute("aria-busy");
  clearRefusal(own);
  if (answer.ok) closeDialogs();
  else lid.after(element("p", { className: "refusal", role: "alert" }, answer.message));
});

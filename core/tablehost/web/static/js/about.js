// The card that the next line is about.
import { byId } from "./dom.js";
import { word } from "./here.js";
import { isOnTable, showCard, titleOf } from "./table.js";

export let about;

export function talkAbout(handle) {
  about = isOnTable(handle) ? handle : undefined;
  byId("about").hidden = !about;
  if (about) byId("about").firstElementChild.textContent = word("about", titleOf(about));
  for (const slot of byId("slots").children)
    slot.toggleAttribute("data-selected", slot.dataset.key === about);
}

document.addEventListener("click", ({ target }) => {
  const slot = target.closest("[data-about]")?.closest(".slot");
  if (slot) {
    talkAbout(slot.dataset.key === about ? undefined : slot.dataset.key);
    if (about) byId("draft").focus();
  }
  const link = target.closest("[data-card]");
  if (link) showCard(link.dataset.card);
});

byId("about").addEventListener("click", () => talkAbout());
new MutationObserver(() => talkAbout(about)).observe(byId("slots"), { childList: true });

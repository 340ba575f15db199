// The strip that names the reader's breakout group, and ends the groups.
import { founder } from "./company.js";
import { byId, parsed } from "./dom.js";
import { you } from "./here.js";

export function showGroups(floor) {
  const strip = byId("groups");
  if (floor) strip.replaceChildren(...parsed(floor.groups));
  const end = strip.querySelector("button");
  strip.hidden = !end;
  if (!end) return;
  end.hidden = ![founder, end.dataset.opener].includes(you);
  (strip.querySelector(`[data-members~="${you}"]`) ?? end.previousElementSibling).hidden = false;
}

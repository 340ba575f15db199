// What the room is being asked, above the text box: a go-around, or whether a guest may come in.
import { Idiomorph } from "../vendor/idiomorph.js";
import { tick } from "./clock.js";
import { founder } from "./company.js";
import { byId, element } from "./dom.js";
import { you } from "./here.js";

let html = "";

/** Without a `floor`, the last one is drawn again, as the founder may have changed. */
export function showFloor(floor) {
  html = floor?.html ?? html;
  const mine = (id) => id === you || (id === "founder" && founder === you);
  const fresh = element("div", { innerHTML: html });
  for (const part of fresh.querySelectorAll("[data-for]")) {
    part.hidden = !part.dataset.for.split(" ").some(mine);
  }
  Idiomorph.morph(byId("floor"), fresh.innerHTML, { morphStyle: "innerHTML" });
  tick();
}

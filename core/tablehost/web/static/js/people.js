// Who is here: the headcount, the list, and the seats that forms offer.
import { whisperTo } from "./composer.js";
import { closeDialogs } from "./dialogs.js";
import { byId, element } from "./dom.js";
import { room, word, you } from "./here.js";
import { hueOf } from "./stream.js";

let present = [];

export function showCompany({ founder, seats }) {
  present = seats;
  room.dataset.company = seats.length > 1 ? "together" : "alone";
  byId("headcount").textContent = seats.length;
  byId("seats").replaceChildren(...seats.map((seat) => person(seat, founder)));
  offerSeats(document);
}

function person(seat, founder) {
  const avatar = element("span", { className: "avatar" }, [...seat.name][0]);
  avatar.dataset.hue = hueOf(seat.id);
  avatar.setAttribute("aria-hidden", "true");
  const marks = [seat.id === you && word("you"), seat.id === founder && word("founder"), seat.label];
  const notes = element("small", {}, marks.filter(Boolean).join(" · "));
  const item = element("li", {}, avatar, element("span", {}, element("bdi", {}, seat.name), notes));
  if (seat.id !== you) {
    const button = element("button", { type: "button", className: "button button--quiet" }, word("whisper"));
    button.setAttribute("aria-label", word("whisperTo", seat.name));
    button.addEventListener("click", () => {
      closeDialogs();
      whisperTo(seat);
    });
    item.append(button);
  }
  return item;
}

/** Add arrivals to each list of seats and drop leavers, without touching what is ticked. */
export function offerSeats(root) {
  for (const list of root.querySelectorAll("[data-seats]")) {
    const offered = new Map([...list.children].map((label) => [label.control.value, label]));
    for (const { id, name } of present) {
      if (offered.delete(id)) continue;
      const box = element("input", { type: "checkbox", value: id });
      list.append(element("label", { className: "pick" }, box, element("span", {}, name)));
    }
    for (const left of offered.values()) left.remove();
  }
}

// Who is here: the headcount and the list.
import { avatarOf } from "./company.js";
import { whisperTo } from "./composer.js";
import { manage } from "./controls.js";
import { closeDialogs } from "./dialogs.js";
import { byId, element } from "./dom.js";
import { room, word, you } from "./here.js";
import { offerSeats } from "./seats.js";

export function showCompany({ founder, seats }) {
  room.dataset.company = seats.length > 1 ? "together" : "alone";
  byId("headcount").textContent = seats.length;
  byId("seats").replaceChildren(...seats.map((seat) => person(seat, founder)));
  offerSeats(document);
}

function person(seat, founder) {
  const marks = [
    seat.id === you && word("you"),
    seat.id === founder && word("founder"),
    seat.label,
    seat.trouble,
  ];
  const notes = element("small", {}, marks.filter(Boolean).join(" · "));
  const item = element("li", {}, avatarOf(seat), element("span", {}, element("bdi", {}, seat.name), notes));
  if (seat.id !== you) {
    const button = element("button", { type: "button", className: "button button--quiet" }, word("whisper"));
    button.setAttribute("aria-label", word("whisperTo", seat.name));
    button.addEventListener("click", () => {
      closeDialogs();
      whisperTo(seat);
    });
    item.append(button);
  }
  item.append(...manage(seat));
  return item;
}

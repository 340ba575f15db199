// Who is here: the headcount and the list.
import { whisperTo } from "./composer.js";
import { closeDialogs } from "./dialogs.js";
import { byId, element } from "./dom.js";
import { room, word, you } from "./here.js";
import { setPresent } from "./seats.js";
import { hueOf } from "./stream.js";

export function showCompany({ founder, seats }) {
  room.dataset.company = seats.length > 1 ? "together" : "alone";
  byId("headcount").textContent = seats.length;
  byId("seats").replaceChildren(...seats.map((seat) => person(seat, founder)));
  setPresent(seats);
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

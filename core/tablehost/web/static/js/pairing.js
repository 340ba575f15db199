// Letting a TV in from a phone, and the mark in the bar while one is on.
import { seatOf } from "./company.js";
import { send } from "./connection.js";
import { closeDialogs } from "./dialogs.js";
import { byId } from "./dom.js";
import { word } from "./here.js";
import { clearRefusal, showRefusal } from "./refusals.js";

const form = byId("tv-pairing");

export function showTvs(seats) {
  for (const id of ["tv-on", "tv-by", "tv-off"]) byId(id).hidden = !seats.length;
  const names = seats.map((seat) => seatOf(seat).name);
  byId("tv-by").textContent = byId("tv-by").dataset.words + names.join(word("comma"));
}

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  const answer = await fetch(form.action, { method: "POST", body: new URLSearchParams(new FormData(form)) })
    .then((response) => response.json())
    .catch(() => ({ message: word("unreachable") }));
  if (!answer.ok) return showRefusal(form, answer);
  clearRefusal(form);
  form.reset();
  closeDialogs();
});

byId("tv-off").addEventListener("click", () => {
  send({ do: "tv_off" });
  closeDialogs();
});

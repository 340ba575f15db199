// Every seat that the room has had, and how one is drawn.
import { element } from "./dom.js";
import { word } from "./here.js";

const HUES = 8;

const known = new Map();
export let present = [];
export let founder;

export function learn(company) {
  ({ seats: present, founder } = company);
  for (const seat of [...company.former, ...present]) known.set(seat.id, seat);
}

export const seatOf = (id) => known.get(id) ?? { id, name: id };

export function avatarOf(seat) {
  const avatar = element("span", { className: "avatar" }, seat.emblem || [...seat.name][0]);
  avatar.dataset.hue = seat.id.replace(/\D/g, "") % HUES;
  avatar.classList.toggle("avatar--emblem", Boolean(seat.emblem));
  avatar.setAttribute("aria-hidden", "true");
  return avatar;
}

/** A nickname cannot imitate it. */
export const aiMark = (seat) => (seat.persona ? [element("span", { className: "ai" }, word("ai"))] : []);

// In a game of hidden sides, all that is private lies under a cover, so that every phone looks the same.
// The game asks for one by drawing `data-covers`. It is lifted exactly while the composer is aimed at
// something private, so a private line is never in sight while its reply would be public.
import { room } from "./here.js";

export const isCovering = () => room.hasAttribute("data-cover");
export const isDown = () => room.dataset.cover === "down";

let lifted = false;

function set(covering) {
  const now = covering ? (lifted ? "lifted" : "down") : undefined;
  if (now === room.dataset.cover) return;
  if (now) room.dataset.cover = now;
  else delete room.dataset.cover;
  room.dispatchEvent(new Event("cover"));
}

export const followGame = () => set(Boolean(room.querySelector("[data-covers]")));

export function lift(up) {
  lifted = up;
  set(isCovering());
}

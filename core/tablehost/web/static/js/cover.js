// In a game of hidden sides, all that is private lies under a cover, so that every phone looks the same.
// The game asks for one by drawing `data-covers`, empty while play is in the open. It is lifted exactly while
// the composer is aimed at something private, so no private line is in sight while a reply would be public.
import { room } from "./here.js";

export const isCovering = () => room.hasAttribute("data-cover");
export const isDown = () => room.dataset.cover === "down";

let lifted = false;
let looked;

function set(covering) {
  const now = covering ? (lifted ? "lifted" : "down") : undefined;
  if (now === room.dataset.cover) return;
  if (now) room.dataset.cover = now;
  else delete room.dataset.cover;
  room.dispatchEvent(new Event("cover"));
}

/** The cover calls for a look once in each stretch that the game names, whatever lies under it. */
export function followGame() {
  const stretch = room.querySelector("[data-covers]")?.dataset.covers;
  if (lifted) looked = stretch;
  room.toggleAttribute("data-unlooked", Boolean(stretch) && stretch !== looked);
  set(stretch !== undefined);
}

export function lift(up) {
  lifted = up;
  followGame();
}

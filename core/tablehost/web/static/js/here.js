// What the page says about this room and its reader.
import { byId } from "./dom.js";

export const room = byId("room");
export const { code, you } = room.dataset;

const words = JSON.parse(byId("words").content.textContent);

/** Wording from the page, in the reader's language. */
export const word = (key, who = "") => words[key].replace("{who}", () => who);

/** Say something to a screen reader alone. */
export function speak(text) {
  byId("spoken").textContent = text;
}

let fading;

export function toast(text) {
  byId("toast").textContent = text;
  clearTimeout(fading);
  fading = setTimeout(() => byId("toast").replaceChildren(), 6000);
}

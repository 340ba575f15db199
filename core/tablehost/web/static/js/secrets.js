// A secret shows only while it is held, by a finger or a key.
import { speak } from "./here.js";

const secretOf = (event) => event.target.closest?.(".secret");

function release() {
  for (const secret of document.querySelectorAll("[data-held]")) secret.removeAttribute("data-held");
}

function readOut(secret) {
  speak(secret.querySelector(".secret__face").textContent);
  setTimeout(() => speak(""), 1000);
}

document.addEventListener("pointerdown", (event) => secretOf(event)?.toggleAttribute("data-held", true));

document.addEventListener("keydown", (event) => {
  const secret = secretOf(event);
  if (!secret || ![" ", "Enter"].includes(event.key)) return;
  event.preventDefault();
  secret.toggleAttribute("data-held", true);
  if (!event.repeat) readOut(secret);
});

// A screen reader cannot hold anything: it sends a click that no pointer made.
document.addEventListener("click", (event) => {
  if (secretOf(event) && event.detail === 0) readOut(secretOf(event));
});

document.addEventListener("contextmenu", (event) => secretOf(event) && event.preventDefault());

for (const type of ["pointerup", "pointercancel", "keyup", "visibilitychange"]) {
  document.addEventListener(type, release);
}
addEventListener("blur", release);

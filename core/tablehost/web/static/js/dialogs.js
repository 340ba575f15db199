// The drawer, sheets and other dialogs, and the invitation's copy button.
import { byId } from "./dom.js";
import { word } from "./here.js";

export function closeDialogs() {
  for (const dialog of [...document.querySelectorAll("dialog[open]")].reverse()) dialog.close();
}

let pressed;

// A drag that selects text and ends outside the dialog is not a tap on the backdrop.
document.addEventListener("pointerdown", (event) => (pressed = event.target));

document.addEventListener("click", ({ target }) => {
  const opener = target.closest("[data-open]");
  if (opener) byId(opener.dataset.open).showModal();
  const backdrop = target.matches("dialog") && pressed === target;
  if (backdrop || target.closest("[data-close]")) target.closest("dialog").close();
});

async function copy(input) {
  input.focus();
  input.setSelectionRange(0, input.value.length);
  try {
    await navigator.clipboard.writeText(input.value);
    return true;
  } catch {
    // Plain HTTP has no clipboard API.
    return document.execCommand("copy");
  }
}

byId("copy").addEventListener("click", async () => {
  byId("copied").textContent = word((await copy(byId("link"))) ? "copied" : "copyByHand");
});
byId("invitation").addEventListener("close", () => byId("copied").replaceChildren());

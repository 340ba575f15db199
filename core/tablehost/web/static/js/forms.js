// Every button and form with a `data-move` sends it. templates/ui.html draws them.
import { send } from "./connection.js";
import { closeDialogs } from "./dialogs.js";
import { element } from "./dom.js";
import { toast } from "./here.js";
import { clearRefusal, showRefusal } from "./refusals.js";

/** What a blank holds, or undefined to leave it out. The server splits lists and judges everything. */
function valueOf(blank) {
  const { kind, required, preset } = blank.dataset;
  const ticked = [...blank.querySelectorAll(":checked")].map((input) => input.value);
  if (kind === "flag") return ticked.length > 0;
  if (kind === "choice") return ticked[0];
  if (kind === "choices" || kind === "seats") {
    return ticked.length || required !== undefined || preset !== undefined ? ticked : undefined;
  }
  const typed = blank.querySelector("input, textarea").value;
  if (!typed.trim()) return undefined;
  const digits = typed.normalize("NFKC").trim();
  return kind === "number" && /^-?\d+$/.test(digits) ? Number(digits) : typed;
}

/** A form may have several buttons, each of which gives a field its value. */
function moveOf(source, button) {
  const move = JSON.parse(source.dataset.move);
  if (button?.name) move[button.name] = button.value;
  for (const blank of source.querySelectorAll("[data-field]")) {
    const { field, within } = blank.dataset;
    (within ? (move[within] ??= {}) : move)[field] = valueOf(blank);
  }
  return move;
}

async function submit(source, button) {
  if (source.hasAttribute("aria-busy")) return;
  source.setAttribute("aria-busy", "true");
  const answer = await send(moveOf(source, button));
  source.removeAttribute("aria-busy");
  const isForm = source.matches("form");
  const dialog = source.closest("dialog[open]");
  if (answer.ok) {
    if (isForm) {
      clearRefusal(source);
      source.reset();
      source.removeAttribute("data-filling");
      source.dispatchEvent(new Event("sent", { bubbles: true }));
    }
    if (dialog) closeDialogs();
  } else if (isForm && source.offsetParent) {
    source.toggleAttribute("data-filling", true);
    showRefusal(source, answer);
  } else if (dialog) {
    clearRefusal(dialog);
    const note = element("p", { className: "refusal" }, answer.message);
    note.setAttribute("role", "alert");
    source.after(note);
    dialog.addEventListener("close", () => note.remove(), { once: true });
  } else {
    toast(answer.message);
  }
}

document.addEventListener("click", (event) => {
  const button = event.target.closest("button[data-move]");
  if (button) submit(button);
});

document.addEventListener("submit", (event) => {
  if (!event.target.dataset.move) return;
  event.preventDefault();
  submit(event.target, event.submitter);
});

document.addEventListener("input", (event) => {
  event.target.closest("form[data-move]")?.toggleAttribute("data-filling", true);
});

// Bringing in a character card. The file is held on to while a name for it is asked.
import { closeDialogs } from "./dialogs.js";
import { byId, lang } from "./dom.js";
import { code, word } from "./here.js";
import { clearRefusal, showRefusal } from "./refusals.js";

const form = byId("import");
let file;

async function upload(name) {
  if (file.size > form.dataset.limit) return { message: word("fileTooBig") };
  const query = new URLSearchParams(name ? { lang, name } : { lang });
  try {
    return await (await fetch(`/api/rooms/${code}/personas?${query}`, { method: "POST", body: file })).json();
  } catch {
    return { message: word("unreachable") };
  }
}

function askName(asking) {
  for (const part of form.querySelectorAll("[data-field], button")) part.hidden = !asking;
}

async function bring(name) {
  if (form.hasAttribute("aria-busy")) return;
  form.setAttribute("aria-busy", "true");
  const answer = await upload(name);
  form.removeAttribute("aria-busy");
  if (answer.ok) return closeDialogs();
  const field = answer.code === "name_needed" ? "name" : answer.field;
  askName(field === "name");
  showRefusal(form, { message: answer.message, field });
}

form?.elements.card.addEventListener("change", ({ target }) => {
  [file] = target.files;
  // So that the same file, once mended, can be chosen again.
  form.reset();
  if (file) bring();
});

form?.addEventListener("submit", (event) => {
  event.preventDefault();
  bring(form.elements.called.value.trim());
});

byId("cast").addEventListener("close", () => {
  if (!form) return;
  clearRefusal(form);
  askName(false);
});

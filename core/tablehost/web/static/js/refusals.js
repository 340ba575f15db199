import { element } from "./dom.js";

let count = 0;

export function clearRefusal(form) {
  for (const note of form.querySelectorAll(".refusal")) note.remove();
  for (const input of form.querySelectorAll("[aria-invalid]")) {
    input.removeAttribute("aria-invalid");
    input.removeAttribute("aria-describedby");
  }
}

/** Show a refusal beside the field that it names, or else at the end of the form. */
export function showRefusal(form, { message, field }) {
  clearRefusal(form);
  const note = element("p", { className: "refusal", id: `refusal-${++count}` }, message);
  note.setAttribute("role", "alert");
  const blank = [...form.querySelectorAll("[data-field]")].find((each) => each.dataset.field === field);
  if (blank) {
    blank.append(note);
    blank.closest("details")?.setAttribute("open", "");
    const input = blank.querySelector("input:not([type=search]), textarea");
    input?.setAttribute("aria-invalid", "true");
    input?.setAttribute("aria-describedby", note.id);
    input?.focus();
  } else {
    form.lastElementChild.before(note);
  }
  note.scrollIntoView({ block: "nearest" });
}

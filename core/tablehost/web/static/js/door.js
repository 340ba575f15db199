// The landing and join pages: a nickname in, a seat out.
import { lang, settle } from "./dom.js";
import { kept } from "./kept.js";
import { showRefusal } from "./refusals.js";

settle();

const form = document.querySelector("form[data-enter]");
const nickname = kept("nickname");

async function enter(name) {
  const url = form.dataset.enter;
  try {
    const response = await fetch(`${url}?lang=${lang}`, {
      method: "POST",
      headers: { "Content-Type": "application/json" },
      body: JSON.stringify(url.endsWith("/seats") ? { name } : { name, lang }),
    });
    return await response.json();
  } catch {
    return { message: form.dataset.unreachable };
  }
}

if (form) {
  const input = form.elements.name;
  input.value ||= nickname.read("");
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (form.hasAttribute("aria-busy")) return;
    form.setAttribute("aria-busy", "true");
    const answer = await enter(input.value);
    if (!answer.seat) {
      form.removeAttribute("aria-busy");
      showRefusal(form, answer);
      return;
    }
    nickname.write(input.value);
    if (form.dataset.enter.endsWith("/seats")) location.reload();
    else location.assign(`/r/${answer.room}`);
  });
  // Until now, a tap would have submitted the form to the server as a page.
  form.querySelector("button").disabled = false;
  addEventListener("pageshow", () => form.removeAttribute("aria-busy"));
}

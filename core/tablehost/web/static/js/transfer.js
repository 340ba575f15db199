// The page behind a seat's one-use link. It waits for a tap, so that a chat app's preview cannot spend it.
import { byId, lang } from "./dom.js";
import { showRefusal } from "./refusals.js";

const form = byId("take");
const button = form.querySelector("button");
const { code, unreachable } = form.dataset;

// The other language is this same page, secret and all.
const other = document.querySelector("header a[lang]");
other.href = other.search + location.hash;

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  button.disabled = true;
  const answer = await fetch(`/api/rooms/${code}/transfers?lang=${lang}`, {
    method: "POST",
    body: JSON.stringify({ secret: location.hash.slice(1) }),
  })
    .then((response) => response.json())
    .catch(() => ({ message: unreachable }));
  if (answer.seat) return location.replace(`/r/${code}`);
  button.disabled = false;
  showRefusal(form, answer);
});
button.disabled = false;

// The personas: who is seated, which model reads the room, the room's consent, and what they have cost.
import { present } from "./company.js";
import { send } from "./connection.js";
import "./dialogs.js";
import { byId, lang, parsed } from "./dom.js";
import { code, room, toast, word } from "./here.js";
import "./importing.js";

let shown = { wake: true, adopted: "" };

export function showCast(floor = shown) {
  const personas = present.filter((seat) => seat.persona);
  room.toggleAttribute("data-hosted", personas.length > 0);
  if (floor.adopted !== shown.adopted) byId("adopted").replaceChildren(...parsed(floor.adopted));
  shown = floor;
  for (const item of byId("cast").querySelectorAll(".persona")) {
    mark(
      item,
      personas.find((seat) => seat.persona === item.dataset.persona),
    );
  }
  if (byId("wake")) byId("wake").checked = floor.wake;
  showStatus(personas);
}

function mark(item, seat) {
  const [invite, retire, download] = item.children;
  item.toggleAttribute("data-seated", Boolean(seat));
  invite.disabled = Boolean(seat) || invite.hasAttribute("data-unready");
  retire.hidden = !seat;
  retire.dataset.move = JSON.stringify({ do: "retire", seat: seat?.id });
  download.href = `/api/rooms/${code}/personas/${encodeURIComponent(item.dataset.persona)}?lang=${lang}`;
}

function showStatus(personas) {
  const distinct = (field) => [...new Set(personas.map((seat) => seat[field]).filter(Boolean))].join(" · ");
  const trouble = distinct("trouble") && word("trouble", distinct("trouble"));
  const [emblems, text] = byId("status").children;
  byId("status").hidden = !personas.length;
  byId("status").toggleAttribute("data-trouble", Boolean(trouble));
  emblems.textContent = trouble ? "⚠" : personas.map((seat) => seat.emblem).join("");
  text.textContent = trouble || distinct("label");
  byId("trouble").hidden = !trouble;
  byId("trouble").textContent = trouble;
}

byId("wake")?.addEventListener("change", async ({ target }) => {
  const answer = await send({ do: "wake", on: target.checked });
  if (answer.ok) return;
  target.checked = shown.wake;
  byId("cast").close();
  toast(answer.message);
});

byId("usage")?.addEventListener("toggle", async ({ target }) => {
  if (!target.open) return byId("spent").replaceChildren();
  const response = await fetch(`/r/${code}/usage?lang=${lang}`).catch(() => null);
  byId("spent").replaceChildren(...(response?.ok ? parsed(await response.text()) : [word("unreachable")]));
  target.scrollIntoView({ block: "nearest" });
});
// The picker opens at its top, where any trouble is spelled out.
document.addEventListener("click", ({ target }) => {
  if (target.closest('[data-open="cast"]')) byId("cast").querySelector(".dialog__body").scrollTop = 0;
});
byId("cast").addEventListener("close", () => byId("usage")?.removeAttribute("open"));

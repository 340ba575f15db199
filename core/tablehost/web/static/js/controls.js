// The founder's controls, and moving a seat. templates/controls.html draws them.
import { founder, present } from "./company.js";
import { closeDialogs } from "./dialogs.js";
import { byId, lang } from "./dom.js";
import { code, toast, word, you } from "./here.js";

let order = {};
let chosen;

/** Without a `floor`, the last one holds, as the founder may have changed. */
export function showControls(floor) {
  order = floor ?? order;
  const leads = founder === you;
  const owner = leads && !present.some((seat) => seat.id === order.absent && seat.id !== you);
  const [self, human] = [chosen?.id === you, !chosen?.mind];
  const facts = { founder: leads, owner, self, human, movable: self || (owner && human) };
  Object.assign(facts, { paused: order.paused, locked: order.locked, absent: order.absent === you });
  const holds = (fact) => (fact.startsWith("!") ? !facts[fact.slice(1)] : facts[fact]);
  for (const part of document.querySelectorAll("[data-if]")) {
    part.hidden = !part.dataset.if.split(" ").every(holds);
  }
}

/** The button beside a name, for those who may do something about that seat. */
export function manage(seat) {
  if (founder !== you && seat.id !== you) return [];
  const button = byId("manage").content.firstElementChild.cloneNode(true);
  button.setAttribute(
    "aria-label",
    button.getAttribute("aria-label").replace("{who}", () => seat.name),
  );
  button.addEventListener("click", () => {
    chosen = seat;
    for (const name of document.querySelectorAll("#person-title, [data-who]")) name.textContent = seat.name;
    for (const action of document.querySelectorAll("[data-do]")) {
      action.dataset.move = JSON.stringify({ do: action.dataset.do, seat: seat.id });
    }
    showControls();
  });
  return [button];
}

async function ask(method, path) {
  const answer = await fetch(`/api/rooms/${code}${path}?lang=${lang}`, { method })
    .then((response) => response.json())
    .catch(() => ({ message: word("unreachable") }));
  if (!answer.message) return answer;
  closeDialogs();
  toast(answer.message);
}

byId("transfer").addEventListener("click", async () => {
  const offer = await ask("POST", `/seats/${chosen.id}/transfer`);
  if (!offer) return;
  byId("moving-qr").src = offer.qr;
  byId("moving-link").value = offer.link;
  closeDialogs();
  byId("moving").showModal();
});
byId("moving-link").addEventListener("focus", ({ target }) => target.select());
byId("delete").addEventListener("click", () => ask("DELETE", ""));

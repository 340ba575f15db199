// Responding to a line: a reaction, a mention or a whisper. It also lists who has reacted.
import { present, seatOf } from "./company.js";
import { whisperTo } from "./composer.js";
import { closeDialogs } from "./dialogs.js";
import { byId, element } from "./dom.js";
import { word, you } from "./here.js";
import { mention } from "./mentions.js";

let speaker;

function respond(line) {
  byId("responding").textContent = line.querySelector(".line__text").textContent;
  const given = [...line.querySelectorAll(".reaction")];
  for (const button of byId("emoji").children) {
    const chip = given.find((each) => each.value === button.value);
    button.dataset.move = JSON.stringify({ do: "react", line: line.dataset.id, emoji: button.value });
    button.setAttribute("aria-pressed", chip?.getAttribute("aria-pressed") ?? false);
  }
  const names = (chip) => chip.dataset.by.split(" ").map((id) => seatOf(id).name);
  byId("reactors").replaceChildren(
    ...given.map((chip) => element("li", {}, `${chip.value} ${names(chip).join(word("comma"))}`)),
  );
  speaker = present.find((seat) => seat.id === line.dataset.seat && seat.id !== you);
  byId("address").hidden = !speaker;
  byId("mention").textContent = `@${speaker?.name}`;
  byId("whisper").textContent = word("whisperTo", speaker?.name);
  byId("respond").showModal();
}

byId("lines").addEventListener("click", ({ target }) => {
  const line = target.closest(".line:has(.line__respond)");
  const onBubble = target.closest(".line__body") && !target.closest("button") && getSelection().isCollapsed;
  if (line && (onBubble || target.closest(".line__respond"))) respond(line);
});

for (const [id, address] of Object.entries({ mention, whisper: whisperTo })) {
  byId(id).addEventListener("click", () => {
    closeDialogs();
    address(speaker);
  });
}

// The stream takes one stop of the Tab key however long it is, and the arrows move from line to line.
const buttons = () => [...byId("lines").querySelectorAll(".line__respond")];
let stop;

new MutationObserver(() => {
  if (stop) stop.tabIndex = -1;
  stop = buttons().at(-1);
  if (stop) stop.tabIndex = 0;
}).observe(byId("lines"), { childList: true });

byId("lines").addEventListener("keydown", (event) => {
  const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
  if (!step || !event.target.matches(".line__respond")) return;
  event.preventDefault();
  buttons()[buttons().indexOf(event.target) + step]?.focus();
});

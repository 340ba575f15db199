// What lasts from game to game: the scores and the room's own word list.
import { seatOf } from "./company.js";
import { send } from "./connection.js";
import { byId, element } from "./dom.js";
import { room, toast, word } from "./here.js";

export function showScores({ scores }) {
  const ranked = Object.entries(scores).sort(([, a], [, b]) => b - a);
  const row = ([seat, points]) => {
    const item = element("li", {}, element("bdi", {}, seatOf(seat).name), element("b", {}, `${points}`));
    item.toggleAttribute("data-leads", points > 0 && points === ranked[0][1]);
    return item;
  };
  // The copy in the template is the one that a finished game's box will be drawn with.
  for (const root of [document, byId("sequel").content]) {
    for (const board of root.querySelectorAll(".standings")) {
      board.hidden = !ranked.length;
      board.querySelector("ol").replaceChildren(...ranked.map(row));
    }
  }
}

// The lobby's countdown is too short to find a file in.
document.addEventListener("click", ({ target }) => {
  const summary = target.closest("summary[data-hold]");
  if (summary && !summary.parentNode.open) send(JSON.parse(summary.dataset.hold));
});

document.addEventListener("change", ({ target }) => {
  const file = target.matches("[data-word-file]") && target.files[0];
  if (!file) return;
  const { form } = target;
  target.value = "";
  if (file.size > Number(room.dataset.frameLimit)) return toast(word("tooBig"));
  const reader = new FileReader();
  reader.addEventListener("error", () => toast(reader.error.message));
  reader.addEventListener("load", () => {
    form.elements.text.value = reader.result || "\n";
    form.toggleAttribute("data-filling", true);
    form.requestSubmit();
  });
  reader.readAsText(file);
});

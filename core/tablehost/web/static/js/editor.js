// A plain textarea over an unseen copy of its lines. The copy wraps as it does, and carries the numbers.
import { byId, element } from "./dom.js";

export const source = byId("source");
const numbers = byId("numbers");
let shown = [];

/** Only the lines that changed are replaced, so a key costs the same in a long file. */
export function number() {
  const lines = source.value.split("\n");
  const shortest = Math.min(lines.length, shown.length);
  let [head, tail] = [0, 0];
  while (head < shortest && lines[head] === shown[head]) head++;
  while (head + tail < shortest && lines.at(-1 - tail) === shown.at(-1 - tail)) tail++;
  const range = new Range();
  range.setStart(numbers, head);
  range.setEnd(numbers, shown.length - tail);
  range.deleteContents();
  const fresh = new DocumentFragment();
  for (const line of lines.slice(head, lines.length - tail)) fresh.append(element("div", {}, line));
  range.insertNode(fresh);
  shown = lines;
}

export function mark(faulty) {
  for (const row of numbers.querySelectorAll("[data-faulty]")) row.removeAttribute("data-faulty");
  for (const line of faulty) numbers.children[line - 1]?.setAttribute("data-faulty", "");
}

export function reach(line) {
  const index = Math.min(line, shown.length) - 1;
  const end = shown.slice(0, index + 1).join("\n").length;
  source.setSelectionRange(end, end);
  source.focus({ preventScroll: true });
  numbers.children[index].scrollIntoView({ block: "center" });
}

source.addEventListener("input", number);
// The browser scrolls the textarea to the caret before the copy has grown to make room.
source.addEventListener("scroll", () => (source.scrollTop = 0));

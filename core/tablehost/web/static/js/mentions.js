// Completing an @name in the text box. The server finds the mentions in the text.
import { aiMark, avatarOf, present } from "./company.js";
import { byId, composing, element } from "./dom.js";
import { you } from "./here.js";
import { folded } from "./seats.js";

const MOST = 5;
// Not the @ of an e-mail address. Chinese has no space before one.
const BEGUN = /(?<![A-Za-z0-9])[@＠]([^@＠\n]*)$/;

const box = byId("draft");
const list = byId("names");
let offered = [];
let chosen = 0;

const begun = () => BEGUN.exec(box.value.slice(0, box.selectionStart));

export function mention(seat, from = box.selectionStart) {
  const gap = /\w$/.test(box.value.slice(0, from)) ? " " : "";
  box.setRangeText(`${gap}@${seat.name} `, from, box.selectionEnd, "end");
  box.focus();
  box.dispatchEvent(new Event("input"));
}

function matching(typed) {
  const fits = ({ id, name }) => id !== you && ` ${folded(name)}`.includes(` ${folded(typed)}`);
  // A name that is typed out needs no help, and Enter must send it.
  const whole = present.some(({ name }) => folded(name) === folded(typed));
  if (whole || /^\s/.test(typed)) return [];
  return present.filter(fits).sort((a, b) => Boolean(b.persona) - Boolean(a.persona));
}

function offer(seats, place = 0) {
  offered = seats.slice(0, MOST);
  chosen = place;
  list.hidden = !offered.length;
  list.replaceChildren(...offered.map(option));
  if (offered.length) box.setAttribute("aria-activedescendant", `name-${chosen}`);
  else box.removeAttribute("aria-activedescendant");
}

function option(seat, place) {
  const name = element("bdi", {}, seat.name);
  const item = element("li", { id: `name-${place}` }, avatarOf(seat), name, ...aiMark(seat));
  item.setAttribute("role", "option");
  item.setAttribute("aria-selected", place === chosen);
  item.addEventListener("click", () => mention(seat, begun()?.index));
  return item;
}

const refresh = () => offer(begun() ? matching(begun()[1]) : []);

box.addEventListener("input", refresh);
box.addEventListener("click", refresh);
box.addEventListener("blur", () => offer([]));
byId("composer").addEventListener("submit", () => offer([]));
// Keeps the focus in the box, and so the keyboard on the screen.
list.addEventListener("mousedown", (event) => event.preventDefault());

// Captured on the way down, ahead of the Enter that sends.
byId("composer").addEventListener(
  "keydown",
  (event) => {
    if (!offered.length || composing(event) || event.shiftKey) return;
    const step = { ArrowDown: 1, ArrowUp: offered.length - 1 }[event.key];
    if (step !== undefined) offer(offered, (chosen + step) % offered.length);
    else if (event.key === "Enter" || event.key === "Tab") list.children[chosen].click();
    else if (event.key === "Escape") offer([]);
    else return;
    event.preventDefault();
    event.stopPropagation();
  },
  true,
);

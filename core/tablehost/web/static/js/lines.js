// What a line gains on this phone: its speaker's face, the local time, and what is the reader's own.
import { aiMark, avatarOf, seatOf } from "./company.js";
import { element, lang } from "./dom.js";
import { you } from "./here.js";
import { titleOf } from "./table.js";

const RUN_SECONDS = 180;

const time = new Intl.DateTimeFormat(lang, { timeStyle: "short" });

export function dress(line) {
  const { seat, at, mentions } = line.dataset;
  if (seat) {
    line.querySelector(".avatar").replaceWith(avatarOf(seatOf(seat)));
    line.querySelector("bdi").after(...aiMark(seatOf(seat)));
  }
  line.classList.toggle("line--mine", seat === you);
  line.querySelector(".line__who time")?.append(time.format(at * 1000));
  if (mentions) markMentions(line, mentions.split(" "));
  const about = line.querySelector("[data-card]");
  if (about) about.lastElementChild.textContent = titleOf(about.dataset.card);
  markReactions(line);
}

export function markReactions(line) {
  for (const chip of line.querySelectorAll(".reaction")) {
    chip.setAttribute("aria-pressed", chip.dataset.by.split(" ").includes(you));
  }
}

function markMentions(line, seats) {
  line.classList.toggle("line--calls", seats.includes(you));
  const names = seats.map((id) => seatOf(id).name).sort((a, b) => b.length - a.length);
  const escaped = names.map((name) => name.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"));
  const text = line.querySelector(".line__text");
  const parts = text.textContent.split(new RegExp(`([@＠](?:${escaped.join("|")}))`, "i"));
  text.replaceChildren(...parts.map((part, n) => (n % 2 ? element("mark", {}, part) : part)));
}

/** Lines that one speaker sends in a row share a name. */
export function joinRun(line, before = line.previousElementSibling) {
  const voice = (each) => [each.classList[1], each.dataset.seat, each.matches(".line--private")].join();
  const same = Boolean(before) && voice(before) === voice(line);
  line.classList.toggle("line--run", same && line.dataset.at - before.dataset.at < RUN_SECONDS);
}

// The chat and the records. A line is drawn once, however often it arrives.
import { byId, lang, parsed } from "./dom.js";
import { code, toast, word, you } from "./here.js";

const HUES = 8;
const RUN_SECONDS = 180;
const NEAR_END_PX = 48;

const stream = byId("stream");
const lines = byId("lines");
const time = new Intl.DateTimeFormat(lang, { timeStyle: "short" });
let following = true;

export const hueOf = (seat) => seat.replace(/\D/g, "") % HUES;

export function toEnd() {
  following = true;
  stream.scrollTop = stream.scrollHeight;
  byId("latest").hidden = true;
}

function unseen(html) {
  const fresh = parsed(html).filter((line) => !byId(line.id));
  for (const line of fresh) {
    const { seat, at } = line.dataset;
    if (seat) line.dataset.hue = hueOf(seat);
    line.classList.toggle("line--mine", seat === you);
    line.querySelector(".line__who time")?.append(time.format(at * 1000));
  }
  return fresh;
}

/** Lines that one speaker sends in a row share a name. */
function joinRuns(fresh) {
  for (const line of fresh) {
    const before = line.previousElementSibling;
    const same = before?.classList[1] === line.classList[1] && before.dataset.seat === line.dataset.seat;
    line.classList.toggle("line--run", same && line.dataset.at - before.dataset.at < RUN_SECONDS);
  }
}

export function addLines(html) {
  const fresh = unseen(html);
  lines.append(...fresh);
  joinRuns(fresh);
  if (following) toEnd();
  else if (fresh.length) byId("latest").hidden = false;
}

/** The latest page. If it does not reach back to what is shown, it replaces that, so no gap is hidden. */
export function openStream(page) {
  const first = parsed(page.lines)[0];
  if (!first || !byId(first.id)) {
    lines.setAttribute("aria-live", "off");
    lines.replaceChildren();
    byId("earlier").hidden = !page.more;
    following = true;
  }
  addLines(page.lines);
  listenAgain();
}

const listenAgain = () => setTimeout(() => lines.setAttribute("aria-live", "polite"), 500);

async function pageBack() {
  const first = lines.firstElementChild;
  let page;
  try {
    page = await (await fetch(`/r/${code}/lines?before=${first.dataset.id}&lang=${lang}`)).json();
  } catch {
    return toast(word("noEarlier"));
  }
  if (first !== lines.firstElementChild) return;
  const top = first.getBoundingClientRect().top;
  const fresh = unseen(page.lines);
  lines.setAttribute("aria-live", "off");
  lines.prepend(...fresh);
  joinRuns(fresh);
  byId("earlier").hidden = !page.more;
  following = false;
  stream.scrollTop += first.getBoundingClientRect().top - top;
  listenAgain();
}

let scrolledTo = 0;

stream.addEventListener("scroll", () => {
  // Only moving up stops the following: the end also recedes when the table or the keyboard opens.
  if (stream.scrollHeight - stream.scrollTop - stream.clientHeight < NEAR_END_PX) {
    following = byId("latest").hidden = true;
  } else if (stream.scrollTop < scrolledTo) {
    following = false;
  }
  scrolledTo = stream.scrollTop;
});

const resizes = new ResizeObserver(() => following && toEnd());
for (const part of [stream, lines, byId("outbox")]) resizes.observe(part);

byId("earlier").addEventListener("click", pageBack);
byId("latest").addEventListener("click", toEnd);

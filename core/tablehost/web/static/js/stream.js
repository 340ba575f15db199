// The chat and the records. A line is drawn once, however often it arrives.
import { Idiomorph } from "../vendor/idiomorph.js";
import { byId, lang, parsed } from "./dom.js";
import { endDrafts } from "./drafts.js";
import { code, toast, word } from "./here.js";
import { dress, joinRun, markReactions } from "./lines.js";

const NEAR_END_PX = 48;

const stream = byId("stream");
const lines = byId("lines");
let following = true;

export function toEnd() {
  following = true;
  stream.scrollTop = stream.scrollHeight;
  byId("latest").hidden = true;
}

/** The lines that are not shown yet. Of the others, only the reactions can have changed. */
function unseen(html) {
  const fresh = [];
  for (const line of parsed(html)) {
    const shown = byId(line.id);
    if (shown) {
      markReactions(line);
      const [old, now] = [shown, line].map((each) => each.querySelector(".line__reactions"));
      if (old) Idiomorph.morph(old, now.innerHTML, { morphStyle: "innerHTML" });
    } else {
      dress(line);
      fresh.push(line);
    }
  }
  return fresh;
}

/** A changed line that is not shown is older than those that are, and waits until it is paged to. */
export const reviseLines = (html) => void unseen(html);

function joinRuns(fresh) {
  for (const line of fresh) joinRun(line);
}

export function addLines(html) {
  const fresh = unseen(html);
  lines.append(...fresh);
  joinRuns(fresh);
  endDrafts(fresh.map((line) => line.dataset.seat));
  if (following) toEnd();
  else if (fresh.some((line) => line.offsetParent)) byId("latest").hidden = false;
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
let height = 0;

stream.addEventListener("scroll", () => {
  // Only moving up stops the following: the end also recedes when the table or the keyboard opens.
  if (stream.scrollHeight - stream.scrollTop - stream.clientHeight < NEAR_END_PX) {
    following = byId("latest").hidden = true;
  } else if (stream.scrollTop < scrolledTo && stream.clientHeight === height) {
    following = false;
  }
  scrolledTo = stream.scrollTop;
  height = stream.clientHeight;
});

const resizes = new ResizeObserver(() => following && toEnd());
for (const part of [stream, lines, byId("drafts"), byId("outbox")]) resizes.observe(part);

byId("earlier").addEventListener("click", pageBack);
byId("latest").addEventListener("click", toEnd);

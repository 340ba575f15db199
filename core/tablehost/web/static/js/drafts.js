// A persona's line as it is written. It lies where the line will, and screen readers hear only the line.
import { serverTime } from "./clock.js";
import { seatOf } from "./company.js";
import { byId } from "./dom.js";
import { dress, joinRun } from "./lines.js";

// A draft can end just before its line has been stored.
const LINGER_MS = 500;

const drafts = new Map();

function begin(seat) {
  const line = byId("drafting").content.firstElementChild.cloneNode(true);
  Object.assign(line.dataset, { seat, at: serverTime() });
  line.querySelector("bdi").append(seatOf(seat).name);
  dress(line);
  byId("drafts").append(line);
  drafts.set(seat, { line });
  return drafts.get(seat);
}

export function showDraft({ seat, text = null }) {
  const draft = drafts.get(seat) ?? (text === null ? null : begin(seat));
  if (!draft) return;
  clearTimeout(draft.ending);
  if (text === null) draft.ending = setTimeout(endDrafts, LINGER_MS, [seat]);
  else draft.line.querySelector(".line__text").textContent = text;
  endDrafts([]);
}

/** Those that go on are joined to whatever now stands before them. */
export function endDrafts(seats = [...drafts.keys()]) {
  for (const seat of seats) {
    clearTimeout(drafts.get(seat)?.ending);
    drafts.get(seat)?.line.remove();
    drafts.delete(seat);
  }
  for (const { line } of drafts.values()) {
    joinRun(line, line.previousElementSibling ?? byId("lines").lastElementChild);
  }
}

// The room's page: hands each frame from web/fragments.py to the part that draws it.
import { alertTurn } from "./alerts.js";
import { showCast } from "./cast.js";
import { learn } from "./company.js";
import { showChannels } from "./composer.js";
import { connect, send } from "./connection.js";
import { showControls } from "./controls.js";
import { closeDialogs } from "./dialogs.js";
import { byId, settle } from "./dom.js";
import { endDrafts, showDraft } from "./drafts.js";
import { showScores } from "./evening.js";
import { showFloor } from "./floor.js";
import "./forms.js";
import { showGroups } from "./groups.js";
import { room, toast, word } from "./here.js";
import { showTvs } from "./pairing.js";
import "./own.js";
import { showCompany } from "./people.js";
import "./reactions.js";
import "./secrets.js";
import "./sheets.js";
import { addLines, openStream, reviseLines } from "./stream.js";
import { changeTable, openTable } from "./table.js";

let leaving = false;

function state(now, text = now === "open" ? "" : word(now)) {
  room.dataset.connection = now;
  if (byId("connection").textContent !== text) byId("connection").textContent = text;
}

function frame({ type, company, channels, page, lines, revised, slots, gone, floor, draft }) {
  if (draft) return showDraft(draft);
  if (company) for (const show of [learn, showCompany, showScores]) show(company);
  if (company || floor) for (const show of [showCast, showControls, showFloor, showGroups]) show(floor);
  if (floor) showTvs(floor.tvs);
  if (channels) showChannels(channels);
  if (type === "opening") {
    endDrafts();
    openTable(slots);
    openStream(page);
  } else {
    if (slots) changeTable(slots, gone);
    if (lines) addLines(lines);
    if (revised) reviseLines(revised);
  }
  if (slots || floor) alertTurn();
}

function bye({ code, message }) {
  if (leaving) return location.assign("/");
  state("ended", message);
  closeDialogs();
  byId("ended-why").textContent = message;
  const final = ["removed", "seat_moved", "room_deleted"].includes(code);
  byId("ended-back").hidden = final;
  // The seat's secrets are no longer this phone's to show.
  if (final) for (const part of ["slots", "tabs", "lines", "floor"]) byId(part).replaceChildren();
  byId("ended").showModal();
}

byId("leave").addEventListener("click", async () => {
  leaving = true;
  const answer = await send({ do: "leave" });
  if (answer.ok) return location.assign("/");
  leaving = false;
  closeDialogs();
  toast(answer.message);
});

// iOS lays its keyboard over the page, so the room fits itself to the part that can still be seen.
function fit() {
  const { height, offsetTop, scale } = visualViewport;
  if (scale > 1.01) return;
  document.documentElement.style.setProperty("--seen-height", `${height}px`);
  document.documentElement.style.setProperty("--seen-top", `${offsetTop}px`);
}
for (const type of ["resize", "scroll"]) visualViewport.addEventListener(type, fit);

settle();
state("connecting");
connect({ state, frame, bye });

// One cartridge being worked on. What is typed stays in this browser until the server has saved it.
import { byId, element, parsed } from "./dom.js";
import { mark, number, reach, source } from "./editor.js";
import { kept } from "./kept.js";
import { ask, need, trouble, word } from "./studio_requests.js";

const PAUSE_MS = 500;
const RETRY_MS = 4000;

const unsaved = kept("unsaved");
let key = null;
let checking = false;
let timer;

export const unsavedWork = () => unsaved.read({});

/** Keep `{ source, name, notes }` under a key, or forget it. */
export function hold(place, work) {
  unsaved.write({ ...unsavedWork(), [place]: work });
}

function pane(name) {
  for (const tab of document.querySelectorAll("[data-pane]")) {
    tab.setAttribute("aria-pressed", tab.dataset.pane === name);
    byId(tab.dataset.pane).hidden = tab.dataset.pane !== name;
  }
  byId("bench").dataset.showing = name;
}

const say = (id, name) => byId(id).replaceChildren(element("p", { className: "studio__note" }, word(name)));

function show({ faults, name, flow, run }) {
  if (name) byId("name").textContent = name;
  byId("verdict").textContent = word(faults.length ? "faulty" : "sound");
  byId("count").textContent = faults.length || "✓";
  byId("bench").toggleAttribute("data-faulty", faults.length > 0);
  const rows = faults.map(({ line, cause }) => {
    const where = element("strong", {}, word("line", line));
    return element("li", {}, element("button", { type: "button", onclick: () => reach(line) }, where, cause));
  });
  byId("errors").replaceChildren(...rows);
  mark(faults.map((fault) => fault.line));
  if (flow) byId("flow").replaceChildren(...parsed(flow));
  else say("flow", "noFlow");
  if (run) byId("run").replaceChildren(...parsed(run));
}

async function check() {
  if (checking || !key) return;
  checking = true;
  const text = source.value;
  const answer = await ask("POST", "check", text);
  checking = false;
  if (text !== source.value) return checkIn(PAUSE_MS);
  if (answer.ok) return show(answer);
  byId("verdict").textContent = answer.message;
  byId("count").textContent = "?";
  if (!answer.code || answer.code === "too_fast") checkIn(RETRY_MS);
}

function checkIn(wait) {
  clearTimeout(timer);
  timer = setTimeout(check, wait);
}

function changed(wait) {
  byId("count").textContent = "…";
  say("run", "noRun");
  checkIn(wait);
}

export function close() {
  key = null;
}

export async function open(place, work = unsavedWork()[place]) {
  close();
  byId("saved").textContent = work ? word("unsaved") : "";
  work ??= await need("GET", `shelf/${place}`);
  if (!work) return false;
  if (location.hash !== `#${place}`) return true;
  key = place;
  source.value = work.source;
  number();
  show({ faults: [], name: work.name || word("untitled") });
  byId("verdict").textContent = word("checking");
  say("flow", "checking");
  byId("notes").replaceChildren(...(work.notes ?? []).map((note) => element("li", {}, note)));
  byId("bench").hidden = false;
  byId("editor").scrollTop = 0;
  pane("faults");
  changed(0);
  return true;
}

async function busy(button, request) {
  if (button.hasAttribute("aria-busy")) return null;
  button.setAttribute("aria-busy", "true");
  const answer = await request();
  button.removeAttribute("aria-busy");
  return answer;
}

export async function save() {
  const [place, text] = [key, source.value];
  byId("saved").textContent = word("saving");
  const title = byId("name").textContent;
  const answer = await busy(byId("save"), () => need("PUT", `shelf/${place}`, text, { title }));
  if (answer && unsavedWork()[place]?.source === text) hold(place, undefined);
  if (place !== key) return;
  const current = answer && text === source.value;
  byId("saved").textContent = word(!current ? "unsaved" : answer.passed ? "ready" : "draft");
  if (!current) return;
  if (answer.problem) return trouble(answer.problem);
  show(answer);
  if (!answer.passed) pane(answer.run ? "run" : "faults");
}

source.addEventListener("input", () => {
  hold(key, { source: source.value, name: byId("name").textContent });
  byId("saved").textContent = word("unsaved");
  changed(PAUSE_MS);
});
source.addEventListener("focus", () => matchMedia("(max-width: 55rem)").matches && pane("faults"));

byId("save").addEventListener("click", save);
document.addEventListener("keydown", (event) => {
  if (!key || event.key !== "s" || !(event.ctrlKey || event.metaKey)) return;
  event.preventDefault();
  save();
});

byId("try").addEventListener("click", () =>
  busy(byId("try"), async () => {
    const text = source.value;
    say("run", "running");
    pane("run");
    const answer = await need("POST", "dry-run", text);
    say("run", "noRun");
    if (!answer || text !== source.value) return;
    show(answer);
    if (!answer.run) pane("faults");
  }),
);

byId("download").addEventListener("click", () => {
  const href = URL.createObjectURL(new Blob([source.value], { type: "application/yaml" }));
  element("a", { href, download: byId("name").textContent + byId("studio").dataset.suffix }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
});

for (const tab of document.querySelectorAll("[data-pane]")) {
  tab.addEventListener("click", () => pane(tab.dataset.pane));
}

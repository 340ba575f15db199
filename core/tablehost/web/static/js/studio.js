// The studio's page: the shelf and the ways to begin. The address's fragment names the open cartridge.
import { close, hold, open, save, unsavedWork } from "./bench.js";
import { byId, element, parsed, settle } from "./dom.js";
import { kept } from "./kept.js";
import { ask, need, trouble, word } from "./studio_requests.js";

const POLL_MS = 700;
const home = byId("home");

async function showShelf() {
  const answer = await ask("GET", "shelf");
  if (!answer.ok) return trouble(answer.message);
  const [list] = parsed(answer.html);
  for (const [key, { name }] of Object.entries(unsavedWork())) {
    const parts = [element("strong", {}, name || word("untitled")), element("span", {}, word("unsaved"))];
    const remove = element("button", { type: "button", className: "button button--danger" }, word("delete"));
    const row = element(
      "li",
      {},
      element("a", { className: "studio__box", href: `#${key}` }, ...parts),
      remove,
    );
    [row.dataset.key, remove.dataset.delete] = [key, ""];
    list.querySelector(`.aside, [data-key="${key}"]`)?.remove();
    list.prepend(row);
  }
  byId("own").replaceChildren(list);
}

async function route() {
  const key = location.hash.slice(1);
  home.hidden = byId("bench").hidden = true;
  if (/^[a-z0-9]+$/.test(key) && (await open(key))) return;
  close();
  home.hidden = false;
  await showShelf();
}

async function begin(work) {
  const key = [...crypto.getRandomValues(new Uint32Array(2))].map((n) => n.toString(36)).join("");
  hold(key, work);
  history.pushState(null, "", `#${key}`);
  home.hidden = true;
  await open(key, work);
}

home.addEventListener("click", async ({ target }) => {
  const fork = target.closest("[data-fork]");
  if (fork) {
    const original = await need("GET", `originals/${fork.dataset.fork}`);
    if (original) begin({ source: original.source, name: original.name });
  } else if (target.matches("[data-delete]")) {
    const row = target.closest("[data-key]");
    if (!confirm(word("sure", row.querySelector("strong").textContent))) return;
    if (await need("DELETE", `shelf/${row.dataset.key}`)) hold(row.dataset.key, undefined);
    showShelf();
  }
});

byId("upload").addEventListener("change", async ({ target }) => {
  const [file] = target.files;
  // So that the same file, once mended, can be chosen again.
  target.value = "";
  if (!file) return;
  const most = Number(byId("studio").dataset.most);
  if (file.size > 4 * most) return trouble(word("tooBig"));
  let source;
  try {
    source = new TextDecoder("utf-8", { fatal: true }).decode(await file.arrayBuffer());
  } catch {
    return trouble(word("notText"));
  }
  // As the textarea will hold it.
  source = source.replace(/\r\n?/g, "\n");
  await begin({ source, name: file.name.replace(/\.[^.]*$/, "") });
  save();
});

function drafting(on, text = "") {
  byId("begin").hidden = on;
  byId("cancel").hidden = !on;
  byId("progress").textContent = text;
}

/** A draft goes on without the page, so a reload finds it again. */
async function follow(expected) {
  const { ok, progress, source, problem } = await ask("GET", "draft");
  if (expected && byId("cancel").hidden) return;
  if (ok && !progress) return drafting(false, expected ? word("lost") : "");
  if (!source && !problem) {
    if (ok) drafting(true, progress.at(-1) ?? word("starting"));
    if (ok || expected) setTimeout(follow, POLL_MS, true);
    return;
  }
  drafting(false, problem ?? "");
  const opened = source && begin({ source, notes: progress });
  ask("DELETE", "draft");
  if (opened) opened.then(save);
}

if (byId("drafter")) {
  const rulebook = kept("rulebook");
  byId("rulebook").value ||= rulebook.read("");
  byId("rulebook").addEventListener("input", ({ target }) => rulebook.write(target.value));
  byId("drafter").addEventListener("submit", async (event) => {
    event.preventDefault();
    drafting(true, word("starting"));
    const answer = await ask("POST", "draft", byId("rulebook").value);
    if (answer.ok) follow(true);
    else drafting(false, answer.message);
  });
  byId("cancel").addEventListener("click", () => {
    drafting(false);
    need("DELETE", "draft");
  });
  follow(false);
}

settle();
addEventListener("hashchange", () => {
  trouble();
  route();
});
route();

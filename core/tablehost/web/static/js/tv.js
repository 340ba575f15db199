// The TV's page. Nobody scrolls a TV, so everything is sized to its box.
import { Idiomorph } from "../vendor/idiomorph.js";
import { ring } from "./bell.js";
import { tick } from "./clock.js";
import { connect } from "./connection.js";
import { byId, settle } from "./dom.js";
import { room, word } from "./here.js";
import { kept } from "./kept.js";

const SMALLEST = 0.6;
const HALVINGS = 6;

const aloud = kept("aloud");
const isAloud = () => byId("aloud").getAttribute("aria-pressed") === "true";
let heard = 0;

/** The largest zoom, up to the part's own `data-fit`, at which it fits. The page is laid out for 1280 by 720. */
function fit() {
  room.style.zoom = Math.min(innerWidth / 1280, innerHeight / 720);
  for (const part of room.querySelectorAll("[data-fit]")) {
    const fits = (zoom) => {
      part.style.zoom = zoom;
      const [own, box] = [part, part.parentElement].map((each) => each.getBoundingClientRect());
      return own.height <= box.height && part.scrollWidth <= part.clientWidth + 1;
    };
    // A card is drawn for a phone, and must not be made narrower than one.
    const widest = part.matches(".tv__slot > *") ? part.parentElement.clientWidth / 300 : Infinity;
    let [low, high] = [SMALLEST, Math.min(part.dataset.fit, widest)];
    if (fits(high)) continue;
    for (let n = 0; n < HALVINGS; n++) {
      const middle = (low + high) / 2;
      if (fits(middle)) low = middle;
      else high = middle;
    }
    fits(low);
  }
}

function read(lines, live) {
  for (const { id, text } of lines.filter((line) => Number(line.id) > heard)) {
    heard = Number(id);
    if (!live || !isAloud()) continue;
    const spoken = new SpeechSynthesisUtterance(text);
    // A persona may speak another language than the page's.
    spoken.lang = /\p{Script=Han}/u.test(text) ? "zh-CN" : "en";
    speechSynthesis.speak(spoken);
  }
}

function frame({ type, html, aloud, locked }) {
  const rung = () => room.querySelector("[data-rung]");
  const silent = !rung();
  room.toggleAttribute("data-locked", locked);
  Idiomorph.morph(byId("picture"), html, { morphStyle: "innerHTML" });
  tick();
  fit();
  if (type === "change" && silent && rung()) ring();
  read(aloud, type === "change");
}

function state(now, text = now === "open" ? "" : word(now)) {
  room.dataset.connection = now;
  byId("connection").textContent = text;
}

function bye({ code, message }) {
  byId("picture").replaceChildren();
  state("ended", message);
  if (code !== "replaced") location.replace("/tv");
}

function setAloud(on) {
  aloud.write(on);
  byId("aloud").setAttribute("aria-pressed", on);
  if (!on) speechSynthesis.cancel();
}

if (window.speechSynthesis) {
  byId("aloud").hidden = false;
  setAloud(aloud.read(false));
  byId("aloud").addEventListener("click", () => setAloud(!isAloud()));
}
byId("whole").hidden = !document.fullscreenEnabled;
byId("whole").addEventListener("click", () =>
  document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen(),
);
addEventListener("resize", fit);

settle();
fit();
state("connecting");
connect({ state, frame, bye });

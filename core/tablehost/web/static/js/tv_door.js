// A TV that shows its number asks, every so often, whether somebody has typed it.
import { byId, settle } from "./dom.js";

const ASK_MS = 1000;

async function ask() {
  try {
    const response = await fetch("/tv");
    if (response.redirected) return location.replace(response.url);
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    byId("number").textContent = page.getElementById("number").textContent;
  } catch {
    // The server is away, and the number that it had is gone with it.
    byId("number").textContent = "··· ···";
  }
  setTimeout(ask, ASK_MS);
}

settle();
setTimeout(ask, ASK_MS);

// Countdowns run on the server's time, whatever this phone's clock says.
let offset = null;

export function setServerTime(seconds) {
  offset = seconds - Date.now() / 1000;
  tick();
}

export const serverTime = () => Date.now() / 1000 + offset;

function spelled(seconds) {
  const two = (n) => String(n).padStart(2, "0");
  const minutes = Math.floor(seconds / 60);
  const lead = minutes < 60 ? minutes : `${Math.floor(minutes / 60)}:${two(minutes % 60)}`;
  return `${lead}:${two(seconds % 60)}`;
}

export function tick() {
  if (offset === null) return;
  const paused = document.querySelector("[data-paused]")?.dataset.paused;
  for (const countdown of document.querySelectorAll("[data-deadline]")) {
    const now = paused && !("unstoppable" in countdown.dataset) ? paused : serverTime();
    const left = Math.max(0, Math.round(countdown.dataset.deadline - now));
    const text = spelled(left);
    if (countdown.textContent !== text) countdown.textContent = text;
    countdown.toggleAttribute("data-urgent", left <= 10);
  }
}

setInterval(tick, 200);

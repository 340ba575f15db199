// The clock's bell and the turn's chime. A browser allows sound and vibration only after a touch.
import { kept } from "./kept.js";

export const muted = kept("muted");

const STRIKES = [0, 0.35, 0.7];
const PARTIALS = [
  [1047, 0.3],
  [2890, 0.08],
];
const DECAY_SECONDS = 1.2;

let audio;

// At every touch, since a phone suspends the sound again when it is locked.
for (const type of ["click", "touchend", "keydown"]) {
  document.addEventListener(type, () => {
    audio ??= new AudioContext();
    if (audio.state !== "running") audio.resume();
  });
}

export function ring() {
  buzz([250, 100, 250, 100, 500]);
  sound(STRIKES.map((strike) => [strike, 1]));
}

/** Two rising notes, lower than the bell, so that it is not taken for the end of a countdown. */
export function chime() {
  sound([
    [0, 0.5],
    [0.14, 0.75],
  ]);
}

export function buzz(pattern = [120, 60, 120]) {
  if (audio && !muted.read(false)) navigator.vibrate?.(pattern);
}

function sound(notes) {
  // Notes given to a suspended context would sound at the next touch, long after their moment.
  if (audio?.state !== "running" || muted.read(false)) return;
  for (const [strike, pitch] of notes) {
    const at = audio.currentTime + strike;
    for (const [frequency, loudness] of PARTIALS) {
      const tone = new OscillatorNode(audio, { frequency: frequency * pitch });
      const fade = new GainNode(audio);
      fade.gain.setValueAtTime(loudness, at).exponentialRampToValueAtTime(0.001, at + DECAY_SECONDS);
      tone.connect(fade).connect(audio.destination);
      tone.start(at);
      tone.stop(at + DECAY_SECONDS);
    }
  }
}

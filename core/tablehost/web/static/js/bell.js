// The clock's bell, made by the browser, which allows sound and vibration only after a touch.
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
  if (!audio) return;
  navigator.vibrate?.([250, 100, 250, 100, 500]);
  // Notes given to a suspended context would sound at the next touch, long after their moment.
  if (audio.state !== "running") return;
  for (const strike of STRIKES) {
    const at = audio.currentTime + strike;
    for (const [frequency, loudness] of PARTIALS) {
      const tone = new OscillatorNode(audio, { frequency });
      const fade = new GainNode(audio);
      fade.gain.setValueAtTime(loudness, at).exponentialRampToValueAtTime(0.001, at + DECAY_SECONDS);
      tone.connect(fade).connect(audio.destination);
      tone.start(at);
      tone.stop(at + DECAY_SECONDS);
    }
  }
}

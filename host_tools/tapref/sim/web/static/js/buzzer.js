// The buzzer: one square wave, whose pitch follows the firmware's PWM.

import { byId, preference } from "./dom.js";
import { view, watch } from "./link.js";

const LOUDNESS = 0.06;
// Notes arrive in bursts; playing them this much later keeps their rhythm.
const DELAY = 0.06;
const LONGEST_NOTE = 2;

const muted = preference("muted");
const toggle = byId("sound");
let audio;
// The browser's audio clock, less the device's.
let offset = -Infinity;

/** Browsers allow sound only once the person has done something. */
function start() {
  if (audio || !window.AudioContext) return;
  const context = new AudioContext();
  const oscillator = new OscillatorNode(context, { type: "square" });
  const volume = new GainNode(context, { gain: 0 });
  oscillator.connect(new BiquadFilterNode(context, { frequency: 4500 })).connect(volume).connect(context.destination);
  oscillator.start();
  audio = { context, pitch: oscillator.frequency, gain: volume.gain };
}

function play({ ms, hz, level }) {
  byId("buzzer").classList.toggle("sounding", hz > 0);
  if (!audio) return;
  const now = audio.context.currentTime;
  const lead = ms / 1000 + offset - now;
  if (lead < 0 || lead > 5 * DELAY) offset = now + DELAY - ms / 1000;
  const when = ms / 1000 + offset;
  const audible = hz > 0 && toggle.ariaPressed === "true";
  audio.gain.cancelScheduledValues(when);
  if (audible) audio.pitch.setValueAtTime(hz, when);
  audio.gain.setValueAtTime(audible ? LOUDNESS * level : 0, when);
  // If the line drops in mid-note, nothing else would end it.
  audio.gain.setValueAtTime(0, when + LONGEST_NOTE);
}

toggle.ariaPressed = String(muted.get() !== "true");
toggle.addEventListener("click", () => {
  muted.set(toggle.ariaPressed);
  toggle.ariaPressed = String(toggle.ariaPressed !== "true");
});
addEventListener("click", start);
addEventListener("keydown", (event) => event.key !== "Escape" && start());
watch(["sounds"], () => view.sounds.forEach(play));

// Synthesises the table's sounds from tones and noise, and vibrates with some. Tunes keep to the five-note scale.

import { prefs } from "../shared/prefs.js";

/** @type {AudioContext | undefined} */
let audio;

// Browsers let sound start only inside a tap or a key press.
for (const gesture of ["pointerup", "click", "keydown"]) {
  addEventListener(gesture, () => {
    if (!prefs.sound || !window.AudioContext) return;
    audio ??= new AudioContext();
    if (audio.state !== "running") audio.resume().catch(() => {});
  });
}

/**
 * Plays a source with a sharp attack and a fading tail.
 * @param {AudioContext} context
 * @param {AudioScheduledSourceNode} source
 * @param {AudioNode} last the end of the source's chain
 * @param {{at: number, length: number, volume: number}} shape
 */
function playEnvelope(context, source, last, { at, length, volume }) {
  const start = context.currentTime + at;
  const gain = new GainNode(context, { gain: 0 });
  gain.gain.setValueAtTime(0, start);
  gain.gain.linearRampToValueAtTime(volume, start + 0.004);
  gain.gain.exponentialRampToValueAtTime(0.001, start + length);
  last.connect(gain).connect(context.destination);
  source.start(start);
  source.stop(start + length);
}

/** @param {number} frequency */
function tone(frequency, { at = 0, length = 0.5, volume = 0.16, slideTo = frequency } = {}) {
  if (!audio) return;
  const source = new OscillatorNode(audio, { type: "triangle", frequency });
  source.frequency.setValueAtTime(frequency, audio.currentTime + at);
  source.frequency.exponentialRampToValueAtTime(slideTo, audio.currentTime + at + length);
  playEnvelope(audio, source, source, { at, length, volume });
}

/** @param {number} frequency */
function noise(frequency, { at = 0, length = 0.07, volume = 0.5 } = {}) {
  if (!audio) return;
  const buffer = audio.createBuffer(1, Math.ceil(audio.sampleRate * length), audio.sampleRate);
  buffer.copyToChannel(
    Float32Array.from({ length: buffer.length }, () => Math.random() * 2 - 1),
    0,
  );
  const source = new AudioBufferSourceNode(audio, { buffer });
  const filter = new BiquadFilterNode(audio, { type: "bandpass", frequency });
  playEnvelope(audio, source, source.connect(filter), { at, length, volume });
}

/** @param {number[]} notes */
function tune(notes, { at = 0, step = 0.1, volume = 0.16 } = {}) {
  for (const [index, note] of notes.entries()) tone(note, { at: at + index * step, volume });
}

/** @param {number} frequency */
function patter(frequency, { count = 12, step = 0.06, volume = 0.25 } = {}) {
  for (let index = 0; index < count; index++) noise(frequency, { at: (index + Math.random() / 2) * step, volume });
}

const SOUNDS = {
  deal: () => patter(2600),
  lift: () => noise(3600, { length: 0.03, volume: 0.2 }),
  card: () => noise(1700, { at: 0.2 }),
  knock: () => tone(210, { length: 0.12, slideTo: 150 }),
  turn: () => tune([784, 1047], { at: 0.3, volume: 0.08 }),
  refuse: () => tone(150, { length: 0.18 }),
  coins: () => tune([2093, 2637, 2349, 3136], { at: 0.6, step: 0.08, volume: 0.05 }),
  placed: () => tune([523, 659, 784], { at: 0.3 }),
  win: () => tune([523, 587, 659, 784, 880, 1047], { at: 0.3 }),
  chill: () => tune([2349, 1760, 1568, 1175, 880], { at: 0.7, step: 0.07, volume: 0.07 }),
  gong() {
    noise(500, { at: 0.25, length: 0.25, volume: 1 });
    tone(170, { at: 0.25, slideTo: 45, volume: 0.7 });
    for (const partial of [196, 311, 466]) tone(partial, { at: 0.3, length: 1.4, volume: 0.09 });
  },
  firecrackers() {
    patter(1200, { count: 18, step: 0.05, volume: 0.8 });
    tune([784, 880, 1047, 1175, 1568], { at: 0.8 });
  },
};

/** @type {{[Name in keyof typeof SOUNDS]?: number[]}} milliseconds on, off, on… */
const VIBRATIONS = {
  lift: [6],
  turn: [25],
  refuse: [20, 50, 20],
  gong: [90],
  chill: [30, 60, 30],
  win: [30, 70, 30, 70, 90],
  firecrackers: [20, 40, 20, 40, 20, 40, 20, 40, 120],
};

/**
 * Plays a sound and its vibration, as far as the preferences allow.
 * @param {keyof typeof SOUNDS} name
 */
export function playSound(name) {
  const vibration = VIBRATIONS[name];
  if (vibration && prefs.haptics && navigator.userActivation?.hasBeenActive) navigator.vibrate?.(vibration);
  if (prefs.sound && audio?.state === "running") SOUNDS[name]();
}

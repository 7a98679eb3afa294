// Speaks a call aloud, where the device has a Vietnamese voice of its own.

import { prefs } from "../shared/prefs.js";

// Some browsers begin to load their voices only when first asked for them.
window.speechSynthesis?.getVoices();

/**
 * Says some Vietnamese words, unless sound is off. A voice that would send them to a server isn't used.
 * @param {string} words
 * @param {number} seat each has a pitch of its own
 */
export function speak(words, seat) {
  const voice = window.speechSynthesis
    ?.getVoices()
    .find(({ lang, localService }) => localService && /^vi\b|^vi_/i.test(lang));
  if (!voice || !prefs.sound) return;
  speechSynthesis.cancel(); // a call that comes late would be about the wrong card
  const pitch = [1, 1.4, 1.15, 0.7][seat];
  speechSynthesis.speak(Object.assign(new SpeechSynthesisUtterance(words), { voice, lang: voice.lang, pitch }));
}

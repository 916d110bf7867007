import { preferences } from './profile.js';

/** Each sound's notes, in hertz. */
const TUNES = {
  edge: [330],
  box: [523, 784],
  turn: [440, 587],
  hurry: [880, 880, 880],
  start: [392, 523, 659],
  end: [659, 523, 392, 523],
};
const NOTE_SECONDS = 0.09;

/** @type {AudioContext | undefined} */
let audio;

/** @param {keyof typeof TUNES} tune */
export function sound(tune) {
  // Browsers refuse sound until the person has touched the page.
  if (!preferences.value.sound || !window.AudioContext || navigator.userActivation?.hasBeenActive === false) return;
  audio ??= new AudioContext();
  if (audio.state === 'suspended') audio.resume();
  for (const [i, frequency] of TUNES[tune].entries()) {
    const start = audio.currentTime + i * NOTE_SECONDS;
    const end = start + 2.5 * NOTE_SECONDS;
    const tone = new OscillatorNode(audio, { type: 'triangle', frequency });
    const volume = new GainNode(audio, { gain: 0 });
    volume.gain.setValueAtTime(0, start).linearRampToValueAtTime(0.12, start + 0.008);
    volume.gain.exponentialRampToValueAtTime(0.0005, end);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(end);
  }
}

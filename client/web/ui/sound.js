// Sounds, made on the spot so that there is nothing to fetch.
import { preferences } from '../storage.js';

/**
 * A tone or a hiss that glides from one pitch to another as it dies away.
 * @typedef {[kind: OscillatorType | 'noise', fromHz: number, toHz: number, seconds: number,
 *           delay?: number]} Note
 */

/** @satisfies {Record<string, Note[]>} */
const SOUNDS = {
  step: [['triangle', 330, 440, 0.09]],
  splash: [['noise', 1400, 500, 0.25]],
  wave: [
    ['noise', 400, 1800, 0.35],
    ['noise', 1800, 300, 0.6, 0.25],
  ],
  hit: [
    ['square', 170, 50, 0.22],
    ['noise', 900, 200, 0.3],
  ],
  blast: [
    ['sawtooth', 110, 28, 0.7],
    ['noise', 700, 60, 0.9],
  ],
  zap: [['sawtooth', 1500, 120, 0.4]],
  chat: [['sine', 880, 990, 0.08]],
  turn: [
    ['sine', 660, 660, 0.12, 0.35],
    ['sine', 880, 880, 0.2, 0.46],
  ],
  call: [
    ['triangle', 660, 660, 0.15],
    ['triangle', 990, 990, 0.25, 0.15],
    ['triangle', 660, 660, 0.15, 0.6],
    ['triangle', 990, 990, 0.4, 0.75],
  ],
  win: [
    ['triangle', 523, 523, 0.2, 0.5],
    ['triangle', 659, 659, 0.2, 0.65],
    ['triangle', 784, 784, 0.5, 0.8],
  ],
  end: [
    ['triangle', 392, 392, 0.25, 0.5],
    ['triangle', 294, 294, 0.5, 0.72],
  ],
};

/** @typedef {keyof SOUNDS} Sound */

const VOLUME = 0.16;

/** @type {AudioContext | null} */
let audio = null;

export const soundIsOn = () => preferences.get('sound', /** @type {boolean} */ (true));

/** Browsers allow sound only once it has been started from a tap or a key. */
export function unlockSound() {
  if (!soundIsOn() || !window.AudioContext) return;
  audio ??= new AudioContext();
  audio.resume().catch(() => {});
}

/**
 * @param {AudioContext} context
 * @param {Note} note
 */
function sourceOf(context, [kind]) {
  if (kind !== 'noise') {
    const tone = new OscillatorNode(context, { type: kind });
    return { source: tone, output: tone, pitch: tone.frequency };
  }
  const buffer = context.createBuffer(1, context.sampleRate, context.sampleRate);
  buffer.getChannelData(0).forEach((_, index, samples) => (samples[index] = 4 * Math.random() - 2));

  const source = new AudioBufferSourceNode(context, { buffer });
  const filter = new BiquadFilterNode(context, { type: 'lowpass' });
  source.connect(filter);
  return { source, output: filter, pitch: filter.frequency };
}

/** @param {Sound} name */
export function playSound(name) {
  if (audio?.state !== 'running' || !soundIsOn()) return;
  for (const note of /** @type {Note[]} */ (SOUNDS[name])) {
    const [, fromHz, toHz, seconds, delay = 0] = note;
    const { source, output, pitch } = sourceOf(audio, note);
    const envelope = new GainNode(audio);
    const start = audio.currentTime + delay;

    pitch.setValueAtTime(fromHz, start).exponentialRampToValueAtTime(toHz, start + seconds);
    envelope.gain
      .setValueAtTime(VOLUME, start)
      .exponentialRampToValueAtTime(0.001, start + seconds);
    output.connect(envelope).connect(audio.destination);
    source.start(start);
    source.stop(start + seconds);
  }
}

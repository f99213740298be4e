// Every sound is summed from sines and filtered noise.
import { seededRandom } from '@gable/core';

const RATE = 22_050;
const TURN = Math.PI * 2;
/** Hertz, from semitones above middle C. */
const pitch = (step) => 261.63 * 2 ** (step / 12);

/** A voice is a function of the seconds since it began. */
const bell = (step, ring) => (t) =>
  (Math.sin(TURN * pitch(step) * t) +
    0.3 * Math.sin(TURN * pitch(step) * 2 * t) * Math.exp(-t * 6) +
    0.12 * Math.sin(TURN * pitch(step) * 4.02 * t) * Math.exp(-t * 14)) *
  Math.exp(-t / ring) *
  Math.min(1, t * 250);
export const glide = (from, to, seconds) => (t) =>
  t < seconds
    ? Math.sin(TURN * (from + ((to - from) * t) / seconds / 2) * t) * (1 - t / seconds) * Math.min(1, t * 300)
    : 0;
export function hiss(brightness, ring, seed = 1) {
  const random = seededRandom(seed);
  let level = 0;
  return (t) => {
    level += (random() * 2 - 1 - level) * brightness;
    return (level / Math.sqrt(brightness)) * Math.exp(-t / ring);
  };
}

/** Mixes `[start, volume, voice]`s into a WAV file. In a loop, what rings past the end comes round to the start. */
export function wav(seconds, notes, loop = false) {
  const samples = new Float32Array(Math.round(seconds * RATE));
  for (const [start, volume, voice] of notes) {
    const length = Math.min(4, loop ? seconds : seconds - start) * RATE - 1;
    for (let at = 0; at < length; at++)
      samples[(Math.round(start * RATE) + at) % samples.length] +=
        voice(at / RATE) * volume * Math.min(1, (length - at) / 200);
  }
  const file = Buffer.alloc(44 + samples.length * 2);
  file.write('RIFF....WAVEfmt ');
  [
    [4, file.length - 8],
    [16, 16],
    [20, 0x1_0001],
    [24, RATE],
    [28, RATE * 2],
    [32, 0x10_0002],
    [40, samples.length * 2],
  ].forEach(([at, value]) => file.writeUInt32LE(value, at));
  file.write('data', 36);
  samples.forEach((sample, at) => file.writeInt16LE(Math.round(Math.tanh(sample) * 32_000), 44 + at * 2));
  return file;
}

const arpeggio = (steps, gap, volume, ring) => steps.map((step, at) => [at * gap, volume, bell(step, ring)]);

/** Eight bars of a slow waltz for a music box: each bar's chord, and its tune, with `null` for a rest. */
const BARS = [
  [
    [-12, -5, 4],
    [16, null, 19],
  ],
  [
    [-15, -8, 0],
    [21, 19, 16],
  ],
  [
    [-19, -12, -3],
    [17, null, 21],
  ],
  [
    [-17, -10, -1],
    [19, null, null],
  ],
  [
    [-12, -5, 4],
    [16, 19, 24],
  ],
  [
    [-19, -12, -3],
    [21, null, 17],
  ],
  [
    [-17, -10, -1],
    [14, 16, 14],
  ],
  [
    [-12, -5, 4],
    [12, null, null],
  ],
];
const BEAT = 0.7;
const bar = ([chord, tune], number) =>
  [0, 1, 2].flatMap((beat) => {
    const start = (number * 3 + beat) * BEAT;
    return [
      [start, 0.1, bell(chord[beat], 0.9)],
      ...(tune[beat] === null ? [] : [[start, 0.085, bell(tune[beat], 0.7)]]),
    ];
  });

function river() {
  const random = seededRandom(5);
  const bubbles = Array.from({ length: 70 }, () => [
    random() * 4,
    0.05 * random(),
    glide(500 + random() * 500, 1100 + random() * 900, 0.05),
  ]);
  const swell = (start) => [
    start,
    0.11,
    (
      (rush) => (t) =>
        rush(t) * Math.sin((Math.PI * t) / 4)
    )(hiss(0.12, Infinity, start + 1)),
  ];
  return wav(4, [swell(0), swell(2), ...bubbles], true);
}

export const SOUNDS = {
  step: () =>
    wav(0.12, [
      [0, 0.3, hiss(0.18, 0.02)],
      [0, 0.2, glide(130, 80, 0.06)],
    ]),
  jump: () =>
    wav(0.18, [
      [0, 0.26, glide(270, 620, 0.16)],
      [0, 0.07, hiss(0.5, 0.04)],
    ]),
  land: () =>
    wav(0.18, [
      [0, 0.45, glide(130, 50, 0.13)],
      [0, 0.28, hiss(0.1, 0.035)],
    ]),
  build: () =>
    wav(0.4, [
      [0, 0.45, glide(340, 230, 0.06)],
      [0.06, 0.4, glide(430, 300, 0.06)],
      [0, 0.2, hiss(0.4, 0.015)],
      [0.06, 0.15, bell(7, 0.09)],
    ]),
  refuse: () =>
    wav(0.3, [
      [0, 0.35, glide(190, 170, 0.11)],
      [0.13, 0.35, glide(150, 125, 0.15)],
    ]),
  found: () => wav(1.6, arpeggio([12, 16, 19, 24, 28], 0.07, 0.2, 0.3)),
  twinkle: () => wav(2.4, arpeggio([31, 36, 28], 0.22, 0.09, 0.3), true),
  fanfare: () =>
    wav(4, [
      ...arpeggio([0, 4, 7, 12, 7, 12, 16, 19], 0.16, 0.2, 0.4),
      ...[-12, 0, 7, 16, 24].map((step) => [1.36, 0.15, bell(step, 0.8)]),
    ]),
  bang: () =>
    wav(0.9, [
      [0, 0.5, glide(110, 35, 0.3)],
      [0, 0.35, hiss(0.15, 0.14)],
    ]),
  river,
  music: () => wav(BARS.length * 3 * BEAT, BARS.flatMap(bar), true),
};

// The art of the template "sandbox". After a change, run this file and commit what it writes.
import { mkdirSync, writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { PLAYER_COLOURS } from '@gable/plugin-online';
import { box, glb, held, swing } from './gltf.mjs';
import { CLIPS, bothSides, limbs, person } from './models.mjs';
import { SOUNDS, glide, hiss, wav } from './sounds.mjs';
import { TEXTURES, pngOf } from './textures.mjs';

function explorer(coat) {
  const strike = { seconds: 0.25, rightArm: { x: [-60, -150, -110, -45, -25] } };
  return person(
    { coat, legs: '#33476b', hair: '#5a3825', scarf: '#ffd166', clips: { ...CLIPS, strike } },
    [[0, 0.88, -0.27], [0.42, 0.42, 0.2], '#8a5c38', 'hips'],
    [[0, 0.84, -0.38], [0.26, 0.18, 0.04], '#6f4c33', 'hips'],
    [[0, 0.6, -0.27], [0.56, 0.15, 0.17], '#5f8f6a', 'hips'],
  );
}

const FUR = '#7a62b0';
const MANE = '#453672';
const BONE = '#f3ecd8';
const EYE = '#ffb020';

const HUNTER_BONES = {
  hips: [null, [0, 0.55, -0.08]],
  head: ['hips', [0, 1.2, 0.1]],
  jaw: ['head', [0, 1.12, 0.1]],
  tail: ['hips', [0, 0.62, -0.26]],
  ...Object.fromEntries(
    bothSides((name, side) => [
      [`${name}Arm`, ['hips', [side * 0.42, 1.1, -0.02]]],
      [`${name}Leg`, ['hips', [side * 0.19, 0.55, -0.08]]],
    ]),
  ),
};

const LEAP = {
  seconds: 0.5,
  jaw: { x: held(24) },
  tail: { x: held(35) },
  ...limbs((side) => ({ Arm: { z: swing(side * 70, 10) }, Leg: { x: held(side * 25) } })),
};
const HUNTER_CLIPS = {
  idle: {
    seconds: 1.6,
    hips: { up: swing(-0.02, 0.02, { times: 2 }), x: held(6) },
    head: { z: swing(0, 7) },
    jaw: { x: swing(10, 8, { times: 2 }) },
    tail: { y: swing(0, 22) },
    ...limbs((side) => ({ Arm: { x: swing(-25, side * 10) } })),
  },
  walk: {
    seconds: 0.42,
    hips: { up: swing(0.02, 0.05, { times: 2, phase: 0.75 }), x: held(14), z: swing(0, 6) },
    head: { x: swing(-14, 3, { times: 2 }) },
    jaw: { x: swing(16, 7, { times: 2 }) },
    tail: { y: swing(0, 28) },
    ...limbs((side) => ({ Arm: { x: swing(-55, -side * 28) }, Leg: { x: swing(-14, side * 44) } })),
  },
  jump: LEAP,
  fall: LEAP,
  bite: {
    seconds: 0.35,
    hips: { x: [6, 30, 26, 14, 6] },
    head: { x: [-10, -40, -20, -10, 0] },
    jaw: { x: [20, 45, 0, 0, 10] },
    ...limbs(() => ({ Arm: { x: [-120, -150, -70, -40, -25] } })),
  },
};

/** A hunched, horned beast with long arms. Its eyes and the spines on its back shine, so it shows in the dark. */
function hunter() {
  const boxes = [
    [[0, 0.7, -0.08], [0.52, 0.4, 0.42], FUR, 'hips'],
    [[0, 1.04, -0.08], [0.68, 0.42, 0.52], FUR, 'hips'],
    [[0, 0.8, 0.14], [0.34, 0.44, 0.08], '#b9a6d9', 'hips'],
    [[0, 1.27, -0.16], [0.6, 0.3, 0.46], MANE, 'hips'],
    [[0, 0.62, -0.44], [0.13, 0.13, 0.4], FUR, 'tail'],
    [[0, 0.7, -0.68], [0.2, 0.26, 0.2], MANE, 'tail'],
    [[0, 1.38, 0.18], [0.62, 0.4, 0.46], FUR, 'head'],
    [[0, 1.26, 0.48], [0.4, 0.16, 0.18], '#9580c6', 'head'],
    [[0, 1.33, 0.56], [0.14, 0.07, 0.05], '#1d1630', 'head'],
    [[0, 1.61, 0.12], [0.2, 0.1, 0.46], MANE, 'head'],
    [[0, 1.14, 0.2], [0.38, 0.1, 0.36], '#5c1630', 'head'],
    [[0, 1.06, 0.3], [0.42, 0.08, 0.5], FUR, 'jaw'],
    [[0, 1.1, 0.32], [0.28, 0.02, 0.36], '#c2415a', 'jaw'],
    ...bothSides((name, side) => [
      [[side * 0.11, 1.49, 0.42], [0.14, 0.06, 0.06], MANE, 'head'],
      [[side * 0.23, 1.53, 0.42], [0.14, 0.06, 0.06], MANE, 'head'],
      [[side * 0.35, 1.55, 0.14], [0.2, 0.13, 0.14], BONE, 'head'],
      [[side * 0.43, 1.68, 0.15], [0.11, 0.2, 0.11], BONE, 'head'],
      [[side * 0.41, 1.83, 0.18], [0.06, 0.13, 0.06], BONE, 'head'],
      [[side * 0.08, 1.15, 0.53], [0.06, 0.08, 0.05], BONE, 'head'],
      [[side * 0.18, 1.17, 0.54], [0.06, 0.16, 0.07], BONE, 'jaw'],
      [[side * 0.44, 1.08, -0.02], [0.26, 0.24, 0.3], MANE, `${name}Arm`],
      [[side * 0.44, 0.76, -0.02], [0.16, 0.44, 0.18], FUR, `${name}Arm`],
      [[side * 0.44, 0.48, -0.02], [0.24, 0.18, 0.22], MANE, `${name}Arm`],
      [[side * 0.19, 0.42, -0.05], [0.24, 0.3, 0.32], FUR, `${name}Leg`],
      [[side * 0.19, 0.2, -0.12], [0.16, 0.22, 0.17], FUR, `${name}Leg`],
      [[side * 0.19, 0.05, -0.02], [0.26, 0.1, 0.36], MANE, `${name}Leg`],
      ...[-0.08, 0, 0.08].flatMap((across) => [
        [[side * 0.44 + across, 0.32, 0.04], [0.045, 0.16, 0.05], BONE, `${name}Arm`],
        [[side * 0.19 + across, 0.03, 0.19], [0.05, 0.06, 0.08], BONE, `${name}Leg`],
      ]),
    ]),
  ];
  const glowing = [
    ...bothSides((_, side) => [[[side * 0.17, 1.43, 0.41], [0.17, 0.11, 0.03], EYE, 'head']]),
    ...[1.32, 1.1, 0.88].map((y, at) => [[0, y, -0.43 + at * 0.04], [0.06, 0.12, 0.14], EYE, 'hips']),
  ];
  const polygonsOf = (list) => list.flatMap((one) => box(...one));
  return glb({ bones: HUNTER_BONES, clips: HUNTER_CLIPS, polygons: polygonsOf(boxes), glowing: polygonsOf(glowing) });
}

/** The rows are counted from the top. The stick is 9 of them high, and the flame 4. */
function torch(x, y) {
  if (y > 6) return ['#4a2f1a', x % 2 ? 1 : 0.8];
  return [y > 5 ? '#f07820' : y > 4 ? '#ffb43c' : '#ffe08a', 1];
}

/** A low, rough voice that swells and fades. */
function growl(seconds) {
  const breath = hiss(0.1, Infinity);
  return (t) => {
    const voice = ((t * (95 - t * 25)) % 1) - 0.5 + breath(t) * 0.5;
    return voice * (0.7 + 0.3 * Math.sin(t * 150)) * Math.sin((Math.PI * t) / seconds);
  };
}

/** How to make each file, by its path within the template's `public`. */
export const SANDBOX_ART = {
  ...Object.fromEntries(PLAYER_COLOURS.map((coat, number) => [`explorer-${number}.glb`, () => explorer(coat)])),
  'hunter.glb': hunter,
  'planks.png': () => pngOf(TEXTURES.planks),
  'torch.png': () => pngOf(torch),
  'flame.png': () => pngOf(() => ['#ffe08a', 1]),
  'chip.wav': SOUNDS.step,
  'thud.wav': SOUNDS.land,
  'growl.wav': () => wav(0.8, [[0, 0.7, growl(0.8)]]),
  'hit.wav': () =>
    wav(0.2, [
      [0, 0.5, glide(320, 70, 0.16)],
      [0, 0.3, hiss(0.4, 0.03)],
    ]),
};

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const folder = new URL('../../../packages/cli/templates/sandbox/public/', import.meta.url);
  mkdirSync(folder, { recursive: true });
  for (const [name, make] of Object.entries(SANDBOX_ART)) writeFileSync(new URL(name, folder), await make());
}

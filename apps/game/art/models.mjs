import { MapBuilder, rotate, turn } from '@gable/core';
import { writeVox } from '@gable/plugin-vox';
import { box, glb, held, swing } from './gltf.mjs';

const SKIN = '#f2c49b';
const SIDES = { left: 1, right: -1 };
export const bothSides = (make) => Object.entries(SIDES).flatMap(([name, side]) => make(name, side));

const BONES = {
  hips: [null, [0, 0.62, 0]],
  head: ['hips', [0, 1.18, 0]],
  scarf: ['hips', [0.12, 1.14, -0.2]],
  ...Object.fromEntries(
    bothSides((name, side) => [
      [`${name}Arm`, ['hips', [side * 0.35, 1.1, 0]]],
      [`${name}Leg`, ['hips', [side * 0.14, 0.62, 0]]],
      [`${name}Shin`, [`${name}Leg`, [side * 0.14, 0.34, 0]]],
    ]),
  ),
};

export const limbs = (make) =>
  Object.fromEntries(bothSides((name, side) => Object.entries(make(side)).map(([limb, keys]) => [name + limb, keys])));
const IDLE = {
  seconds: 3.2,
  hips: { up: swing(-0.008, 0.008, { times: 2 }) },
  head: { y: swing(0, 9) },
  scarf: { x: swing(10, 4, { times: 2 }) },
  ...limbs((side) => ({ Arm: { z: swing(side * 5, side * 2, { times: 2 }) } })),
};
export const CLIPS = {
  idle: IDLE,
  wave: { ...IDLE, seconds: 1.6, head: { z: swing(0, 4) }, rightArm: { z: swing(-145, 18, { times: 3 }) } },
  walk: {
    seconds: 0.52,
    hips: { up: swing(0.02, 0.035, { times: 2, phase: 0.75 }), x: held(7) },
    head: { x: swing(-5, 2, { times: 2 }) },
    scarf: { x: swing(62, 14, { times: 2 }) },
    ...limbs((side) => ({
      Arm: { x: swing(0, -side * 48) },
      Leg: { x: swing(-10, side * 46) },
      Shin: { x: swing(32, side * 32, { phase: -0.15 }) },
    })),
  },
  jump: {
    seconds: 0.5,
    head: { x: held(-10) },
    scarf: { x: held(15) },
    ...limbs((side) => ({
      Arm: { x: held(side > 0 ? 35 : -150) },
      Leg: { x: held(side > 0 ? -55 : 15) },
      Shin: { x: held(side > 0 ? 70 : 25) },
    })),
  },
  fall: {
    seconds: 0.45,
    head: { x: held(12) },
    scarf: { x: swing(140, 12, { times: 2 }) },
    ...limbs((side) => ({
      Arm: { z: swing(side * 105, 12) },
      Leg: { x: swing(-10, side * 16) },
      Shin: { x: held(25) },
    })),
  },
};

/** A character's walk plays at 0.4 of its speed at a villager's pace, so this one is short. */
const STROLL = {
  seconds: 0.34,
  hips: { up: swing(0.005, 0.015, { times: 2, phase: 0.75 }), x: held(2) },
  scarf: { x: swing(18, 6, { times: 2 }) },
  ...limbs((side) => ({
    Arm: { x: swing(0, -side * 24) },
    Leg: { x: swing(-4, side * 30) },
    Shin: { x: swing(15, side * 15, { phase: -0.15 }) },
  })),
};

const villager = (colours, ...extras) => person({ ...colours, clips: { ...CLIPS, walk: STROLL } }, ...extras);
const apron = (colour) => [[0, 0.72, 0.19], [0.4, 0.6, 0.04], colour, 'hips'];
const hat = (colour, ...tiers) => tiers.map(([y, wide, tall]) => [[0, y, 0], [wide, tall, wide], colour, 'head']);

export function person({ coat, legs, hair, scarf, clips = CLIPS }, ...extras) {
  const boxes = [
    [[0, 0.86, 0], [0.52, 0.56, 0.34], coat, 'hips'],
    [[0, 0.68, 0], [0.54, 0.07, 0.36], '#4a3226', 'hips'],
    [[0, 0.68, 0.18], [0.1, 0.09, 0.02], '#f0c850', 'hips'],
    [[0, 1.15, 0], [0.46, 0.11, 0.42], scarf, 'hips'],
    [[0.12, 0.97, -0.2], [0.14, 0.36, 0.04], scarf, 'scarf'],
    [[0, 1.44, 0], [0.54, 0.48, 0.5], SKIN, 'head'],
    [[0, 1.68, 0], [0.59, 0.18, 0.56], hair, 'head'],
    [[0, 1.47, -0.17], [0.58, 0.36, 0.23], hair, 'head'],
    [[-0.13, 1.575, 0.255], [0.3, 0.06, 0.04], hair, 'head'],
    [[0, 1.3, 0.25], [0.12, 0.03, 0.01], '#b5604e', 'head'],
    ...bothSides((name, side) => [
      [[side * 0.13, 1.43, 0.25], [0.07, 0.12, 0.02], '#26221f', 'head'],
      [[side * 0.2, 1.34, 0.25], [0.09, 0.05, 0.01], '#f0a08a', 'head'],
      [[side * 0.35, 0.96, 0], [0.17, 0.36, 0.2], coat, `${name}Arm`],
      [[side * 0.35, 0.71, 0], [0.15, 0.15, 0.17], SKIN, `${name}Arm`],
      [[side * 0.14, 0.46, 0], [0.23, 0.32, 0.25], legs, `${name}Leg`],
      [[side * 0.14, 0.24, 0], [0.22, 0.24, 0.23], legs, `${name}Shin`],
      [[side * 0.14, 0.07, 0.03], [0.24, 0.14, 0.32], '#4a3226', `${name}Shin`],
    ]),
    ...extras,
  ];
  return glb({ bones: BONES, clips, polygons: boxes.flatMap((one) => box(...one)) });
}

function star() {
  const rim = (at) => rotate([0, at % 2 ? 0.24 : 0.52, 0], turn([0, 0, 1], (at * Math.PI) / 5));
  const polygons = Array.from({ length: 20 }, (_, at) => {
    const corners = [[0, 0, at < 10 ? 0.17 : -0.17], rim(at), rim(at + 1)];
    return { colour: at % 2 ? '#ffd23e' : '#f5a312', corners: at < 10 ? corners : corners.toReversed() };
  });
  const spin = { seconds: 3, star: { y: [0, 90, 180, 270, 360], up: swing(0, 0.1) } };
  return glb({ polygons, bones: { star: [null, [0, 0, 0]] }, clips: { spin }, emission: [0.7, 0.37, 0.02] });
}

function sails() {
  const sail = [
    ...box([0, 2.6, 0], [0.22, 5.2, 0.22], '#6f4c33'),
    ...box([0.75, 3.2, 0], [1.3, 3.7, 0.05], '#f6efdd'),
    ...[1.4, 2.3, 3.2, 4.1, 5].flatMap((y) => box([0.7, y, 0.04], [1.5, 0.09, 0.1], '#8a6444')),
  ];
  const turned = (quarter) =>
    sail.map((polygon) => ({
      ...polygon,
      corners: polygon.corners.map((corner) => rotate(corner, turn([0, 0, 1], (quarter * Math.PI) / 2))),
    }));
  const polygons = [...box([0, 0, -0.4], [0.6, 0.6, 1.3], '#4a3a30'), ...[0, 1, 2, 3].flatMap(turned)];
  return glb({
    polygons,
    bones: { hub: [null, [0, 0, 0]] },
    clips: { turn: { seconds: 14, hub: { z: [0, 90, 180, 270, 360] } } },
  });
}

/** A `.vox` file of that size, from the colour of each voxel. */
function vox([wide, tall, deep], colourAt) {
  const map = new MapBuilder([]);
  for (let x = 0; x < wide; x++)
    for (let y = 0; y < tall; y++) for (let z = 0; z < deep; z++) map.set(x, y, z, colourAt(x, y, z) || 0);
  return writeVox(map.build()).contents;
}

function crate(...cell) {
  const edges = cell.filter((at) => at < 1 || at > 6).length;
  const [u, v] = cell.filter((at) => at > 0 && at < 7);
  return edges > 1 ? '#8a5c38' : edges === 0 || u === v ? '#9c6c40' : cell[1] % 2 ? '#d2a469' : '#c6975c';
}

function boat(x, y, z) {
  const half = Math.min(4 + y * 0.7, (z + 1) * 0.9 + y * 0.3, (29 - z) * 1.6 + y * 0.3);
  const across = Math.abs(x - 6.5);
  if (across > half) return null;
  if (across > half - 1.6 || y < 2 || z === 27 || z === 0) return y === 4 ? '#f1e6d0' : y < 2 ? '#8a5c38' : '#3f78a8';
  return y === 3 && z % 9 > 6 && '#c6975c';
}

function sheep(x, y, z) {
  if (y < 2) return [1, 4].includes(x) && [1, 6].includes(z) && '#3b3436';
  if (z > 7)
    return (
      x > 0 &&
      x < 5 &&
      y > 3 &&
      (y === 7 ? z < 10 && '#f6f2ea' : y === 6 && z === 10 && x % 3 === 1 ? '#f6f2ea' : '#3b3436')
    );
  return y < 7 && ((x + y * 2 + z * 3) % 5 ? '#f6f2ea' : '#e4ddd0');
}

const BACKPACK = [[-0.05, 0.9, -0.25], [0.34, 0.36, 0.16], '#8a5c38', 'hips'];
const HERO = { legs: '#33476b', hair: '#5a3825', scarf: '#ffd166' };
const hero = (coat) => person({ ...HERO, coat }, BACKPACK);

/** Another player. The camera looks down, so their colour is on a cap as well as on the coat. */
export const friend = (colour) =>
  person({ ...HERO, coat: colour, scarf: '#f6f2ea' }, BACKPACK, ...hat(colour, [1.73, 0.64, 0.18]), [
    [0, 1.66, 0.4],
    [0.5, 0.04, 0.22],
    colour,
    'head',
  ]);

export const MODELS = {
  'hero.glb': () => hero('#e4572e'),
  'keeper.glb': () =>
    person(
      { coat: '#4660a8', legs: '#4a4a55', hair: '#e8e6e0', scarf: '#a8d8c0' },
      [[0, 1.2, 0.24], [0.4, 0.2, 0.1], '#e8e6e0', 'head'],
      ...[0.86, 0.5, 0.32, 0.15].map((wide, tier) => [
        [0, 1.76 + tier * 0.12, 0],
        [wide, tier ? 0.16 : 0.06, wide],
        '#34478a',
        'head',
      ]),
    ),
  'baker.glb': () =>
    villager(
      { coat: '#b98a5e', legs: '#5b4a42', hair: '#3a2a22', scarf: '#c8453b' },
      apron('#f6f2ea'),
      ...hat('#f6f2ea', [1.8, 0.5, 0.14], [1.92, 0.62, 0.14]),
    ),
  'farmer.glb': () =>
    villager(
      { coat: '#4c9f70', legs: '#6f4c33', hair: '#b5652e', scarf: '#f1e6d0' },
      ...hat('#e3c06a', [1.76, 0.92, 0.05], [1.85, 0.52, 0.16]),
      ...hat('#a83c48', [1.8, 0.54, 0.05]),
    ),
  'weaver.glb': () =>
    villager(
      { coat: '#8a5aa8', legs: '#4a3a5a', hair: '#e0b455', scarf: '#f0a9bd' },
      [[0, 0.52, 0], [0.6, 0.28, 0.46], '#8a5aa8', 'hips'],
      [[0, 1.72, -0.3], [0.26, 0.26, 0.22], '#e0b455', 'head'],
    ),
  'fisher.glb': () =>
    villager(
      { coat: '#2f8f9d', legs: '#33476b', hair: '#8d8d92', scarf: '#f1e6d0' },
      [[0, 1.23, 0.23], [0.5, 0.1, 0.08], '#8d8d92', 'head'],
      ...hat('#27364f', [1.74, 0.62, 0.14], [1.84, 0.46, 0.1]),
    ),
  'star.glb': star,
  'sails.glb': sails,
  'crate.vox': () => vox([8, 8, 8], crate),
  'boat.vox': () => vox([14, 5, 28], boat),
  'sheep.vox': () => vox([6, 8, 11], sheep),
};

// Each block's picture, 16 texels a side, as a function from a texel to a colour and a brightness.
import { constants } from 'node:zlib';
import { rgb } from '@gable/core';
import { PNG } from 'pngjs';
import { chance } from '../village/land.mjs';

const SIZE = 16;
const wrap = (at) => ((at % SIZE) + SIZE) % SIZE;
/** From -1 to 1, the same over patches of `wide` by `tall`. */
const fleck = (x, y, salt, wide = 1, tall = 1) =>
  chance(Math.floor(wrap(x) / wide), Math.floor(wrap(y) / tall), salt) * 2 - 1;

/** Rows of bricks, boards or tiles, each a shade of its own, with a darker joint and a lit upper edge. */
const courses =
  (colour, wide, tall, { joint = 0.78, vary = 0.06, grain = 0.02 } = {}) =>
  (x, y) => {
    const shifted = x + (Math.floor(y / tall) * wide) / 2;
    if (y % tall === tall - 1) return [colour, joint];
    if (shifted % wide === 0) return [colour, (1 + joint) / 2 - 0.04];
    return [
      colour,
      1 + fleck(shifted, y, 1, wide, tall) * vary + fleck(x, y, 2, 3) * grain + (y % tall === 0 ? 0.05 : 0),
    ];
  };

/** Rounded stones: each texel belongs to the nearest of some scattered points. */
function cobbles(colour, joint, vary) {
  const points = Array.from({ length: 9 }, (_, at) => [
    ((at % 3) + 0.5 * Math.floor(at / 3) + chance(at, 0, 3) * 0.5) * 5.33,
    (Math.floor(at / 3) + chance(at, 1, 3) * 0.5) * 5.33,
  ]);
  return (x, y) => {
    const gap = (a, b) => Math.min(wrap(a - b), wrap(b - a));
    const [first, second] = points
      .map(([px, py], at) => ({ at, far: Math.hypot(gap(x, px), gap(y, py)) }))
      .sort((a, b) => a.far - b.far);
    return [colour, second.far - first.far < 0.8 ? joint : 1.03 + fleck(first.at, 0, 4) * vary - first.far * 0.012];
  };
}

const speckled = (colour, amount, salt) => (x, y) => [
  colour,
  1 + (fleck(x, y, salt, 4, 4) * 0.4 + fleck(x + 1, y + 1, salt + 1, 2, 2) * 0.6) * amount,
];
const turf = (colour, salt) => (x, y) => {
  const blade = fleck(x, y + x * 3, salt, 1, 2);
  return [colour, blade > 0.86 ? 1.09 : blade < -0.9 ? 0.92 : speckled(colour, 0.025, salt)(x, y)[1]];
};
const bank = (colour) => (x, y) =>
  y < 10 + fleck(x, 0, 5, 2) * 2.5
    ? [colour, 0.98 - y * 0.012 + fleck(x, y, 6, 1, 4) * 0.03]
    : speckled('#8c6b48', 0.07, 7)(x, y);
const foliage =
  (colour, holes = false) =>
  (x, y) => {
    const leaf = fleck(x + (Math.floor(y / 2) % 2), y, 8, 2, 2);
    return holes && leaf < -0.62 ? null : [colour, leaf > 0.6 ? 1.13 : leaf < -0.55 ? 0.86 : 1 + leaf * 0.04];
  };
const timber = (colour, amount) => (x, y) => [
  colour,
  1 + fleck(x, y + x * 5, 9, 1, 8) * amount + fleck(x, 0, 10, 2) * amount,
];

export const TEXTURES = {
  grass: turf('#7cb352', 11),
  meadow: turf('#8fbd58', 13),
  'grass-side': bank('#7cb352'),
  'meadow-side': bank('#8fbd58'),
  dirt: speckled('#8c6b48', 0.07, 7),
  path: (x, y) => (fleck(x, y, 15, 2, 1) > 0.92 ? ['#a99a80', 1] : speckled('#cdb58a', 0.04, 16)(x, y)),
  sand: speckled('#e2cf9a', 0.03, 18),
  stone: (x, y) => ['#9a9da3', 1 + fleck(x + y * 3, y, 20, 8, 2) * 0.06 + fleck(x, y, 21, 2, 1) * 0.02],
  cobble: cobbles('#b8b3a8', 0.76, 0.07),
  brick: courses('#b9573e', 8, 4),
  planks: courses('#c6975c', 16, 4, { joint: 0.8, grain: 0.035 }),
  wood: timber('#6f4c33', 0.05),
  bark: timber('#6f4c33', 0.1),
  plaster: speckled('#f1e6d0', 0.018, 22),
  tiles: courses('#c4563b', 4, 8, { joint: 0.74, vary: 0.08 }),
  slates: courses('#5b7999', 8, 4, { vary: 0.09 }),
  thatch: (x, y) => ['#d9ae55', 1 + fleck(x, y + x * 3, 24, 1, 4) * 0.08 - (y % 8) * 0.012],
  rug: (x, y) => (Math.abs(x - 7.5) + Math.abs(y - 7.5) === 5 ? ['#e0a458', 1] : ['#a83c48', (x + y) % 2 ? 1 : 0.95]),
  barrel: (x, y) =>
    [3, 4, 12, 13].includes(y)
      ? ['#55504e', y % 3 ? 1 : 1.2]
      : ['#9a6a3c', x % 3 ? 1 + fleck(x, 0, 25, 3) * 0.06 : 0.8],
  glass: (x, y) => (x === 7 || x === 8 || y === 7 || y === 8 ? ['#2a1c12', 1] : ['#bfe3f2', 1]),
  lantern: (x, y) =>
    [4, 11].includes(x) || [7, 15].includes(y) || y === 4
      ? ['#3a2c22', 1]
      : ['#ffd58a', 1.08 - Math.hypot(x - 7.5, y - 11.5) * 0.06],
  leaves: foliage('#4f9445'),
  pine: foliage('#36764e'),
  autumn: foliage('#e39a3b'),
  blossom: foliage('#f0a9bd'),
  hedge: foliage('#4a9a48', true),
};

export function pngOf(texel) {
  const image = new PNG({ width: SIZE, height: SIZE });
  for (let at = 0; at < SIZE * SIZE; at++) {
    const [colour, brightness] = texel(at % SIZE, Math.floor(at / SIZE)) ?? [];
    if (colour)
      image.data.set(
        [...[16, 8, 0].map((shift) => Math.min(255, ((rgb(colour) >> shift) & 255) * brightness)), 255],
        at * 4,
      );
  }
  // Whole colours repeat in these pictures. A filter would hide the repeats, and pngjs's own strategy finds only runs.
  return PNG.sync.write(image, { filterType: 0, deflateStrategy: constants.Z_DEFAULT_STRATEGY });
}

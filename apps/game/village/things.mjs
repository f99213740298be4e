import { add, rgb } from '@gable/core';
import { GROUND, SEA, riverAt } from './land.mjs';

/** In the order that the clues are offered, which is about the order of difficulty. */
const STARS = [
  ['cottage', [14.5, 9.1, -14.3], 'One rolled under the door of the red-roofed cottage.'],
  ['courtyard', [-20.5, 11.2, 14.5], 'One shines over the pond in the courtyard.'],
  ['rafters', [7.5, 14.2, 19.5], 'One is caught in the rafters under the thatch. Jump, then build.'],
  ['bedroom', [-17.5, 13.1, -11.5], 'One has taken the furthest bedroom at the inn.'],
  ['cellar', [-8.5, 5.1, -12.5], "One fell down to the inn's cellar. Push your way into the kitchen."],
  ['roof', [-12.5, 23.6, -14.5], "One sits on the very top of the inn's roof."],
  ['cave', [-22.5, 9.1, -60.5], 'One lights up the cave, at the end of the path behind the inn.'],
  ['grotto', [-38.5, 4.1, -50.5], 'One dropped down a shaft at the back of the cave.'],
  ['bridge', [riverAt(2.5), SEA + 0.5, 2.5], 'One is hiding under the bridge.'],
  ['low island', [42.5, 26.1, -6.5], 'One landed on the island that floats beyond the river.'],
  ['middle island', [19.5, 32.1, -32.5], 'One is on the largest island. Cross over from the low one.'],
  ['high island', [0.5, 44.1, -50.5], 'The last flew to the highest island of all.'],
];

export const MILL = [2, 11, -37];

/** Where the villagers start, as X and Z. */
const VILLAGERS = [
  [11.5, -11.5],
  [-4.5, 4.5],
  [-10.5, -12.5],
  [7.5, 10.5],
];
/** Where they go: into the two cottages, the taproom and the gallery, and about the square. */
const ERRANDS = [
  [10.5, -13.5],
  [12.5, -11.5],
  [6.5, 21.5],
  [8.5, 18.5],
  [-11.5, -16.5],
  [-13.5, -11.5],
  [-14.5, 9.5],
  [-3.5, 0.5],
  [-0.5, 3.5],
  [-4.5, 6.5],
  [3.5, 7.5],
  [13.5, 8.5],
  [22.5, 2.5],
];

const prop = (name, position, data) => ({ kind: 'prop', name: `models/${name}`, position, data });

export const MARKERS = [
  { kind: 'spawn', position: [6.5, GROUND, 2.5] },
  { kind: 'keeper', position: [2.2, GROUND, -0.4], data: { yaw: 45 } },
  ...STARS.map(([name, position, clue]) => ({ kind: 'star', name, position, data: { clue } })),
  ...[-16, 2, 20].map((z) => ({ kind: 'river', position: [riverAt(z), SEA, z] })),
  ...VILLAGERS.map(([x, z]) => ({ kind: 'villager', position: [x, GROUND, z] })),
  ...ERRANDS.map(([x, z]) => ({ kind: 'errand', position: [x, GROUND, z] })),
  prop('sails.glb', add(MILL, [3.5, 9, 7.3]), { clip: 'turn' }),
  prop('boat.vox', [riverAt(12), SEA - 0.2, 12], { yaw: 15 }),
  prop('sheep.vox', [17.5, GROUND, 20.5], { yaw: 70 }),
  prop('sheep.vox', [20.6, GROUND, 22.2], { yaw: -30 }),
  prop('sheep.vox', [22.5, GROUND, 20.3], { yaw: 20, scale: 0.65 }),
];

const CRATE = 0.9;
/** The last one stands in the kitchen's doorway. */
export const CRATES = [
  [-2.5, 0, -6.5],
  [-1.5, 0, -6.2],
  [-2, 1, -6.4],
  [16.5, 0, -4.5],
  [-15.5, 0, -13.5],
].map(([x, up, z], index) => ({
  id: index + 1,
  components: {
    Transform: { x, y: GROUND + (up + 0.5) * CRATE, z },
    Body: { spec: { kind: 'dynamic', shape: { type: 'box', size: [CRATE, CRATE, CRATE] } } },
    Appearance: { colour: rgb('#c6975c'), width: CRATE, height: CRATE, depth: CRATE },
    Model: { source: 'models/crate.vox', scale: CRATE, lift: -CRATE / 2 },
  },
}));

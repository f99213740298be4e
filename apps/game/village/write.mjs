// Writes public/village.gable. Open that in the editor to change it by hand.
import { mkdirSync, writeFileSync } from 'node:fs';
import { MapBuilder, rgb, writeMap } from '@gable/core';
import { BLOCKS } from './blocks.mjs';
import { addBridge, addCottage, addCourtyard, addField, addInn, addLamp, addWell } from './buildings.mjs';
import { GROUND, addCave, addIsland, addLand, addPlants, addTree, chance, heightAt } from './land.mjs';

const map = new MapBuilder();
for (const block of BLOCKS) map.palette.define(block);
addLand(map);

/** Paves round a line, with ragged edges. */
function pave([x0, z0], [x1, z1], radius, block = 'path') {
  const steps = Math.ceil(Math.hypot(x1 - x0, z1 - z0)) || 1;
  for (let step = 0; step <= steps; step++) {
    const [cx, cz] = [x0 + ((x1 - x0) * step) / steps, z0 + ((z1 - z0) * step) / steps];
    for (let x = Math.floor(cx - radius); x <= cx + radius; x++) {
      for (let z = Math.floor(cz - radius); z <= cz + radius; z++) {
        if (Math.hypot(x - cx, z - cz) + chance(x, z, 20) * 0.8 <= radius && heightAt(x, z) >= GROUND)
          map.set(x, heightAt(x, z) - 1, z, block);
      }
    }
  }
}
for (const [from, to] of [
  [
    [0, 2],
    [52, 2],
  ],
  [
    [0, 2],
    [-11, 12],
  ],
  [
    [-11, -8],
    [-4, 0],
  ],
  [
    [11.5, -7],
    [9, 2],
  ],
  [
    [0, 0],
    [1, -24],
  ],
  [
    [1, -24],
    [-14, -30],
  ],
  [
    [7.5, 14],
    [4, 4],
  ],
]) {
  pave(from, to, 2);
}
pave([0, 2], [0, 2], 7, 'cobble');

addCave(map);
addInn(map, -21, -21);
addCottage(map, 6, -16, 'tiles');
addCottage(map, 2, 15, 'thatch', 'north');
addCourtyard(map, -29, 6);
addWell(map, -2, -1);
addBridge(map, 25, 42, 0);
addField(map, 15, 9);
for (const [x, z] of [
  [5, -3],
  [-7, 3],
  [15, 5],
  [24, -1],
  [-8, -7],
  [3, 10],
])
  addLamp(map, x, z);
for (const [x, z, kind] of [
  [21, -11, 'blossom'],
  [-24, -2, 'leaves'],
  [-5, 23, 'autumn'],
  [10, -24, 'leaves'],
  [19, 24, 'leaves'],
])
  addTree(map, x, GROUND, z, kind);
addPlants(map);
for (const island of [
  [22, 30, -34, 7],
  [2, 42, -52, 5],
  [44, 24, -8, 5],
])
  addIsland(map, ...island);

const crates = [
  [-4.5, 0, -6.5],
  [-3.3, 0, -6.2],
  [-3.9, 1, -6.4],
  [16.5, 0, -4.5],
].map(([x, up, z], index) => ({
  id: index + 1,
  components: {
    Transform: { x, y: GROUND + up + 0.5, z },
    Body: { spec: { kind: 'dynamic', shape: { type: 'box', size: [1, 1, 1] } } },
    Appearance: { colour: rgb('#c6975c') },
  },
}));

const markers = [{ kind: 'spawn', position: [6.5, GROUND, 2.5] }];
mkdirSync(new URL('../public', import.meta.url), { recursive: true });
writeFileSync(
  new URL('../public/village.gable', import.meta.url),
  writeMap(map.build({ markers, sections: { physics: { entities: crates } }, nextEntity: crates.length + 1 })),
);

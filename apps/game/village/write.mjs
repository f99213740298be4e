// Writes public/village.gable, which can then be opened in the editor, and the maps of two endless worlds.
import { mkdirSync, writeFileSync } from 'node:fs';
import { MapBuilder, generatedMap, writeMap } from '@gable/core';
import worldgen from '@gable/plugin-worldgen';
import { BLOCKS, withPictures } from './blocks.mjs';
import {
  addBridge,
  addCottage,
  addCourtyard,
  addField,
  addInn,
  addJetty,
  addLamp,
  addMill,
  addPen,
  addWell,
} from './buildings.mjs';
import { GROUND, addCave, addIsland, addLand, addPlants, addPool, addTree, chance, heightAt } from './land.mjs';
import { CRATES, MARKERS, MILL } from './things.mjs';

const map = new MapBuilder();
map.palette.resolve('ladder');
for (const block of [...map.palette.blocks.slice(1), ...BLOCKS]) map.palette.define(withPictures(block));
addLand(map);

/** Paves round a line, with ragged edges. */
function pave([x0, z0], [x1, z1], radius, block = 'path') {
  const steps = Math.ceil(Math.hypot(x1 - x0, z1 - z0)) || 1;
  for (let step = 0; step <= steps; step++) {
    const cx = x0 + ((x1 - x0) * step) / steps;
    const cz = z0 + ((z1 - z0) * step) / steps;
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

// The keeper has no body, so the villagers walk round the bricks that he stands on.
map.fill([1, GROUND - 1, -1], [2, GROUND - 1, 0], 'brick');

addCave(map);
addInn(map, -21, -21);
addCottage(map, 6, -16, 'tiles');
addCottage(map, 2, 15, 'thatch', 'north');
addCourtyard(map, -29, 6);
addWell(map, -2, -1);
addBridge(map, 25, 42, 0);
addPool(map, 37, 22);
addJetty(map, 38, 21);
addField(map, 15, 9);
addPen(map, 15, 18);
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
  [15, 27, 'leaves'],
])
  addTree(map, x, GROUND, z, kind);
addPlants(map);
addMill(map, ...MILL);
for (const island of [
  [22, 30, -34, 7],
  [2, 42, -52, 5],
  [44, 24, -8, 5],
])
  addIsland(map, ...island);

const village = map.build({
  markers: MARKERS,
  sections: { physics: { entities: CRATES } },
  nextEntity: CRATES.length + 1,
});
mkdirSync(new URL('../public', import.meta.url), { recursive: true });
writeFileSync(new URL('../public/village.gable', import.meta.url), writeMap(village));
writeFileSync(
  new URL('../public/endless.gable', import.meta.url),
  writeMap({ ...generatedMap(worldgen, 1), palette: village.palette }),
);
writeFileSync(
  new URL('../public/mountains.gable', import.meta.url),
  writeMap({ ...generatedMap(worldgen, 1, {}, 2), palette: village.palette }),
);

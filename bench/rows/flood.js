import assert from 'node:assert/strict';
import { MapBuilder, Trait, finish } from '@gable/core';
import { floodFill, gridOf } from '@gable/physics-worker';
import { RoomFinder } from '@gable/plugin-occlusion/worker';
import { race, report } from '../support/measure.js';

const hall = new MapBuilder();
hall.fill([-51, 0, -51], [50, 5, 50], 'stone');
hall.fill([-50, 1, -50], [49, 4, 49], 'air');
const grid = gridOf(hall.build());
const finder = new RoomFinder();

/** Breadth first, with an indexed queue. */
function withStrings() {
  const seen = new Set(['3,7']);
  const queue = [[3, 7]];
  for (let next = 0; next < queue.length; next++) {
    const [x, z] = queue[next];
    for (let side = 0; side < 4; side++) {
      const nx = x + (side === 0 ? 1 : side === 1 ? -1 : 0);
      const nz = z + (side === 2 ? 1 : side === 3 ? -1 : 0);
      const key = `${nx},${nz}`;
      if (seen.has(key) || grid.is(nx, 1, nz, Trait.FILLED)) continue;
      seen.add(key);
      queue.push([nx, nz]);
    }
  }
  return queue.length;
}
const enters = (x, y, z) => !grid.is(x, y, z, Trait.FILLED);
const plain = () => finish(floodFill({ start: [3, 1, 7], across: 1, limit: 1e6, enters })).count;
const room = () =>
  finish(finder.find(grid, [3.5, 1, 7.5], 1.8, { ceilingHeight: 8, maxRegionSize: 10_000 })).region.columns;

assert.deepEqual([withStrings(), plain(), room()], [10_000, 10_000, 10_000]);
const [peer, flood, found] = await race(201, withStrings, plain, room);
report([
  { name: 'flood', ours: flood, peer, unit: 'ms' },
  { name: 'room', ours: found, peer, unit: 'ms' },
]);

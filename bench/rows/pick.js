import assert from 'node:assert/strict';
import { Trait, normalize, seededRandom } from '@gable/core';
import { castGridRay, gridOf } from '@gable/physics-worker';
import raycast from 'fast-voxel-raycast';
import { race, report } from '../support/measure.js';
import { SCALE, benchmarkWorld } from '../support/world.js';

const grid = gridOf(benchmarkWorld().build());
const random = seededRandom(1);
/** As a camera sees it: from over the hills, mostly down and ahead, some at the sky. */
const rays = Array.from({ length: 20_000 }, () => [
  [random() * 256 * SCALE, 50 + random() * 13, random() * 256],
  normalize([random() * 2 - 1, 0.1 - random() * 0.7, random() * 2 - 1]),
]);
const options = { reach: 128, trait: Trait.FILLED, escape: true };
const point = [0, 0, 0];
const normal = [0, 0, 0];
const read = (x, y, z) => grid.get(x, y, z);

const sums = [0, 0];
const [ours, peer] = await race(
  21,
  () => {
    sums[0] = rays.reduce(
      (sum, [origin, direction]) => sum + (castGridRay(grid, origin, direction, options)?.point[0] ?? 0),
      0,
    );
  },
  () => {
    sums[1] = rays.reduce(
      (sum, [origin, direction]) => sum + (raycast(read, origin, direction, 128, point, normal) ? point[0] : 0),
      0,
    );
  },
);
assert.ok(Math.abs(sums[0] - sums[1]) < 1e-3, 'both hit the same points');
report([{ name: 'pick', ours: (ours * 1000) / rays.length, peer: (peer * 1000) / rays.length, unit: 'µs a ray' }]);

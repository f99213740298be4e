import assert from 'node:assert/strict';
import { finish, readMap, writeMap } from '@gable/core';
import { gridOf } from '@gable/physics-worker';
import { readVox, writeVox } from '@gable/plugin-vox';
import { race, report } from '../support/measure.js';
import { benchmarkWorld } from '../support/world.js';

// Here the "peer" is the same load of a file a tenth the size, from its bytes to a live grid.
const maps = [benchmarkWorld(10).build(), benchmarkWorld(1).build()];
const rows = [];
for (const [name, write, read] of [
  ['load-gable-x10', (map) => new TextEncoder().encode(writeMap(map)), readMap],
  ['load-vox-x10', (map) => writeVox(map).contents, (bytes) => finish(readVox(bytes))],
]) {
  const counts = [];
  const [ours, peer] = await race(
    7,
    ...maps.map(write).map((bytes, index) => () => {
      counts[index] = gridOf(read(bytes)).count;
    }),
  );
  assert.equal(counts[0], counts[1] * 10);
  rows.push({ name, ours, peer, unit: 'ms, against a tenth the size' });
}
report(rows);

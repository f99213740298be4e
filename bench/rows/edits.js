import assert from 'node:assert/strict';
import { MapBuilder, definePlugin, emptyMap } from '@gable/core';
import { defineWorker } from '@gable/physics-worker';
import { race, report } from '../support/measure.js';
import { simulation } from '../support/simulation.js';

/** A world with so many blocks and as many cells that have data, in which each tick gives one other cell a new colour. */
async function painted(count) {
  const blocks = Array.from({ length: count }, (_, index) => ({ name: `block ${index}` }));
  const map = new MapBuilder([...emptyMap().palette.slice(1), ...blocks]);
  map.fill([0, 0, 0], [255, 0, 255], 'stone');
  const world = { edits: 0 };
  const painter = defineWorker(definePlugin({ id: 'painter', source: import.meta.url }), (ctx) => {
    for (let at = 0; at < count; at++) ctx.cells.entityOf([at & 255, 0, at >> 8]);
    ctx.system('simulate', (tick) => {
      const block = `#${tick.toString(16).padStart(6, '0')}`;
      ctx.voxels.edit({ cell: [0, 1, 0], block }, ({ changed }) => {
        world.edits += changed;
      });
    });
  });
  world.game = await simulation([painter], map.build());
  return world;
}

// Here the "peer" is the same edit in a world that has no such blocks or data.
const crowded = await painted(60_000);
const bare = await painted(0);
const [ours, peer] = await race(600, crowded.game.tick, bare.game.tick);
assert.deepEqual([crowded.edits, bare.edits], [900, 900]);
report([{ name: 'edit-crowded', ours, peer, unit: 'ms a tick, against a bare world' }]);

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { chromeTrace, definePlugin, readMap } from '@gable/core';
import { Timings } from '@gable/core/host';
import { defineWorker } from '@gable/physics-worker';
import builder from '@gable/plugin-builder/worker';
import character from '@gable/plugin-character/worker';
import cursor from '@gable/plugin-cursor/worker';
import occlusion from '@gable/plugin-occlusion/worker';
import terrain from '@gable/plugin-terrain/worker';
import { DEFAULT_BUDGETS, Profile } from '../../packages/core/dist/profile/profile.js';
import { median, race, report } from '../support/measure.js';
import { simulation, spawning } from '../support/simulation.js';

const village = readMap(readFileSync('apps/game/public/village.gable'));
const PLUGINS = [terrain, character, builder, cursor, occlusion];
const crates = Array.from({ length: 200 }, (_, i) =>
  spawning({
    kind: 'dynamic',
    shape: { type: 'ball', radius: 0.4 },
    restitution: 1,
    position: [(i % 20) - 4, 9 + (i % 7) * 0.3, Math.floor(i / 20) - 3],
  }),
);

async function play(plugins) {
  const game = await simulation(plugins, village);
  await game.tick({ kind: 'command', plugin: 'character', port: 'enter' }, ...crates);
  return game;
}

// What timing costs. It is far below the noise between two runs, so a tick's spans are counted, and then taken alone.
const game = await play(PLUGINS);
let reply;
const [tick] = await race(201, async () => {
  reply = await game.tick();
});
assert.ok(reply.counters['physics.awake bodies'] >= 200);
const spans = reply.frames.reduce((sum, frame) => sum + frame.spans.length / 4, 0);
const timings = new Timings();
const row = timings.row('a', 'b');
timings.onEnter = () => {};
const [thousand] = await race(21, () => {
  for (let frame = 0; frame < 1000; frame++) {
    for (let span = 0; span < spans; span++) timings.measure(row, () => {});
    timings.close('worker', frame);
  }
});

// A plugin that burns 3 ms, and times itself on another clock.
const own = [];
const burner = defineWorker(definePlugin({ id: 'burner', source: '' }), (ctx) =>
  ctx.system('simulate', () => {
    const start = process.hrtime.bigint();
    while (process.hrtime.bigint() - start < 3_000_000n);
    own.push(Number(process.hrtime.bigint() - start) / 1e6);
  }),
);
const server = await simulation([...PLUGINS, burner], village);
const profile = new Profile(DEFAULT_BUDGETS);
const rows = [...server.rows];
const frames = [];
for (let count = 0; count < 300; count++) {
  const next = await server.tick(...(count === 0 ? crates : []));
  rows.push(...next.rows);
  for (const frame of next.frames) profile.add(frame, rows);
  frames.push(...next.frames.map((frame) => ({ ...frame, rows })));
}
const { worker, totals } = profile.report();
const traced = JSON.parse(chromeTrace(frames)).traceEvents.filter(({ name }) => name === 'burner: simulate');
assert.deepEqual(
  worker.filter(({ plugin, p50 }) => p50 > 1 && plugin !== 'rapier').map(({ plugin }) => plugin),
  ['burner'],
);
assert.ok(
  worker.find(({ plugin }) => plugin === 'engine').p50 < totals.worker.p50 * 0.05,
  'under 5% of a tick belongs to no row',
);

report([
  { name: 'timing-cost', ours: thousand / 1000, peer: tick, unit: 'ms, against the whole tick' },
  {
    name: 'timing-table',
    ours: worker.find(({ plugin }) => plugin === 'burner').p50,
    peer: median(own),
    unit: "ms, against the plugin's own clock",
  },
  {
    name: 'timing-trace',
    ours: median(traced.map(({ dur }) => dur / 1000)),
    peer: median(own),
    unit: "ms, against the plugin's own clock",
  },
]);

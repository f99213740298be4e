import assert from 'node:assert/strict';
import { run } from '../net/run.js';
import { report } from '../support/measure.js';

/** Gives the bytes of 20 snapshots and the time of 60 ticks, so that a server which falls behind gains nothing by it. */
async function measure(side, scene) {
  const measured = await run(side, scene);
  const { tick, snapshots, moves } = measured;
  const seconds = side === 'gable' ? tick / 60 : measured.seconds;
  const rate = snapshots / measured.seconds;
  if (rate < 19) console.log(`The machine is busy: ${side} sent only ${rate.toFixed(1)} snapshots a second.`);
  const moving = moves / snapshots;
  assert.ok(moving > scene.count * 0.8, `a player of ${side} saw only ${moving} of ${scene.count} walkers move`);
  const bytes = (measured.bytes / snapshots / scene.count) * 20;
  return { ...measured, seconds, bytes, cpu: measured.cpu / seconds };
}

const walking = await measure('gable', { count: 32 });
const walkingPeer = await measure('peer', { count: 32 });

// V8 goes on compiling for a long time, and its threads count too.
const crowd = { count: 64, warming: 45_000 };
const building = await measure('gable', { ...crowd, builds: true });
const buildingPeer = await measure('peer', crowd);
assert.ok(building.platforms / building.seconds > 12, `only ${building.platforms} platforms were built`);
assert.ok(building.edits / building.seconds > 28, `only ${building.edits} cells were edited`);

const far = await measure('gable', { count: 32, balls: 1000 });
assert.ok(far.awake > 950, `only ${far.awake} of the distant bodies were moving`);

report([
  { name: 'net-bytes', ours: walking.bytes, peer: walkingPeer.bytes, unit: 'bytes a second to a player' },
  { name: 'net-cpu', ours: building.cpu, peer: buildingPeer.cpu, unit: "ms of the server's processor time a second" },
  { name: 'net-far', ours: far.bytes, peer: walking.bytes, unit: 'bytes a second, against no distant bodies' },
]);

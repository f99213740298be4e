import { join } from 'node:path';
import { MapBuilder, physics } from '@gable/core';
import { Supervisor } from '@gable/core/host';
import character from '@gable/plugin-character';
import { expect, onTestFinished, test } from 'vitest';
import { planOf } from '../../packages/cli/dist/config/plan.js';
import { bundleForNode } from '../../packages/cli/dist/node/bundle.js';
import { startWorker } from '../../packages/cli/dist/node/host.js';
import { readRecording, writeRecording } from '../../packages/core/dist/supervisor/recording-file.js';

/** A supervisor of a real worker, with no page, no main half and no frame. */
async function supervise(owner) {
  const plan = planOf({ plugins: [character] }, {});
  const folder = await bundleForNode('a supervisor alone', async () => ({ plan, root: process.cwd(), files: [] }));
  const plugins = [physics, character].map((contract) => ({ contract, options: {} }));
  const connect = () => startWorker(join(folder, 'worker.mjs'));
  const supervisor = new Supervisor({ plugins, connect, watchdog: 30_000 }, owner);
  onTestFinished(() => supervisor.dispose());
  return supervisor;
}

function ground() {
  const map = new MapBuilder();
  map.fill([-20, 0, -20], [20, 0, 20], 'stone');
  return map.build();
}

const placesIn = ({ worlds }) =>
  worlds.checkpoint.snapshot(true).sections.character.entities.map(({ components }) => components.Transform.x);

test('one supervisor replays what another recorded, while that one plays on', async () => {
  const live = await supervise();
  const viewer = await supervise();
  live.open(ground());
  const { id: from } = live.guests.join('Ada');
  await live.requests.ask({ plugin: 'character', port: 'teleport', payload: [0, 1, 0], from });
  await live.recordings.start();
  live.post({ kind: 'vector', name: 'move', value: [1, 0, 0], from });
  await live.pacer.tick(40);
  const recording = readRecording(writeRecording(live.recordings.stop()));
  const [whenStopped] = placesIn(live);

  viewer.open();
  const [result] = await Promise.all([viewer.recordings.replay(recording, 7), live.pacer.tick(40)]);
  expect(result).toMatchObject({ ticks: 40, differsAt: null });
  expect(placesIn(viewer)).toEqual([whenStopped]);
  expect(placesIn(live)[0]).toBeGreaterThan(whenStopped + 4);
});

test('an owner that gives it time gets ticks, and hears of switches, options and events', async () => {
  const heard = [];
  const supervisor = await supervise({
    switched: (id, on) => heard.push(`${id} ${on}`),
    output: ({ port, payload }) => heard.push(`${port} ${payload.how ?? payload.fresh}`),
  });
  supervisor.open(ground());
  supervisor.setOptions('character', { speed: 2 }, 'map');
  await supervisor.requests.ask({ plugin: 'character', port: 'teleport', payload: [0, 2, 0] });
  supervisor.pacer.running = true;
  for (let frame = 0; frame < 10; frame++) {
    await supervisor.pacer.settle();
    supervisor.pacer.advance(0.0501);
    supervisor.pacer.frame(false);
  }
  await supervisor.pacer.settle();
  supervisor.switches.set('character', false);
  expect(supervisor.worlds.checkpoint.tick).toBe(30);
  expect(supervisor.worlds.checkpoint.options).toEqual({ character: { speed: 2 } });
  expect(heard).toEqual(['appeared true', 'moved landed', 'character false']);
});

import { seededRandom } from '@gable/core';
import { expect, test } from 'vitest';
import { play } from '../support/headless.js';
import { liveBytes } from '../support/memory.js';
import { GROUND, air, house, stone } from '../support/scenes.js';

/** Runs ten rounds, and checks that neither thread holds more after the last than after the third. */
async function expectFlat(game, round) {
  const sizes = [];
  for (let count = 0; count < 10; count++) {
    await round();
    sizes.push([await liveBytes(), await game.inWorker(liveBytes)]);
  }
  for (const thread of [0, 1]) expect(sizes[9][thread] - sizes[2][thread], sizes.join(' ')).toBeLessThan(1_500_000);
  expect(game.faults).toEqual([]);
}

test('100,000 spawns and despawns leave memory flat', async () => {
  const game = await play();
  await game.run(GROUND);
  await game.inWorker((ctx) => {
    const shapes = [
      { type: 'box', size: [1, 1, 1] },
      { type: 'ball', radius: 0.5 },
      {
        type: 'hull',
        points: [
          [0, 0, 0],
          [1, 0, 0],
          [0, 1, 0],
          [0, 0, 1],
        ],
      },
    ];
    let alive = [];
    ctx.system('simulate', () => {
      alive.forEach(ctx.physics.despawn);
      alive = Array.from({ length: 50 }, (_, i) =>
        ctx.physics.spawn({
          kind: ['dynamic', 'fixed', 'sensor', 'kinematic'][i % 4],
          shape: shapes[i % 3],
          position: [i - 25, 1.4, ctx.random()],
          events: true,
        }),
      );
      ctx.physics.join({ type: 'ball', a: alive[0], b: alive[4], anchor: [-23, 2, 0] });
    });
  });
  await expectFlat(game, () => game.run('tick 200'));
  expect(game.context.map.snapshot().nextEntity).toBeGreaterThan(100_000);
});

test('100,000 ticks of random play and edits leave memory flat', async () => {
  const game = await play();
  const random = seededRandom(5);
  const spot = () => Math.floor(random() * 50) - 25;
  await game.run(
    GROUND,
    house(-9, -9, 9, 9, 5),
    air(-2, 1, -9, 2, 3, 9),
    'set builder.cap 20',
    'set editor.historyMegabytes 0.05',
    'teleport 0 1 0',
    Array.from({ length: 20 }, () => `spawn dynamic ${spot()} 9 ${spot()} 1 1 1`),
  );
  const acts = [
    () => `walk ${random() * 2 - 1} ${random() * 2 - 1}`,
    () => ['press jump', 'press build', 'undo', 'redo', 'tool place', 'tool remove'][Math.floor(random() * 6)],
    () => [`aim ${spot()} 30 ${spot()} 0.1 -1 0`, 'press use'],
    () => ((x, z) => (random() < 0.5 ? stone : air)(x, 1, z, x + 2, 4, z + 2))(spot(), spot()),
  ];
  await expectFlat(game, async () => {
    for (let step = 0; step < 500; step++) await game.run(...acts.map((act) => act()), 'tick 20');
  });
  expect(game.context.map.snapshot().tick).toBe(100_000);
});

test('switching plugins off and on a thousand times leaves memory flat', async () => {
  const game = await play();
  await game.run(GROUND, 'teleport 0 1 0', 'press build', 'tick 5');
  const switches = ['character', 'cursor', 'occlusion', 'terrain', 'minimap'].flatMap((id) => [
    `plugin ${id} off`,
    `plugin ${id} on`,
    'tick 1',
  ]);
  await expectFlat(game, () => game.run(...Array(20).fill(switches)));
  expect(await game.run('platforms')).toHaveLength(1);
});

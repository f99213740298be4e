import { expect, test } from 'vitest';
import { play } from '../support/headless.js';

test('memory is flat however far one walks', async () => {
  const game = await play();
  let meshes = 0;
  const live = new Set();
  game.use('terrain').ports.meshes.on(({ chunks }) => {
    for (const [key, mesh] of chunks) {
      if (mesh) {
        live.add(key);
        meshes++;
      } else {
        live.delete(key);
      }
    }
  });
  await game.run('worldgen 3');
  async function walk(from, to) {
    for (let x = from; x < to; x += 24) await game.run(`teleport ${x} 125 ${x / 3}`, 'tick 2');
    return game.inWorker(async () => {
      process.getBuiltinModule('node:v8').setFlagsFromString('--expose-gc');
      const collect = process.getBuiltinModule('node:vm').runInNewContext('gc');
      for (let round = 0; round < 3; round++) await new Promise((resolve) => setTimeout(resolve, 50)).then(collect);
      const { heapUsed, arrayBuffers } = process.memoryUsage();
      return (heapUsed + arrayBuffers) / 1e6;
    });
  }
  // The cache is full after the first stretch. The mix of land in it then varies by some megabytes.
  const early = await walk(0, 3000);
  const late = await walk(3000, 15_000);
  console.log(`The worker holds ${early.toFixed(1)} MB after 3,000 cells, and ${late.toFixed(1)} MB after 15,000.`);
  const { counters } = await game.run('profile');
  expect(counters['physics.chunks generated']).toBeGreaterThan(10_000);
  expect([late < early + 12, counters['physics.chunks'] <= 1400, live.size < 200, meshes > 2000]).toEqual([
    true,
    true,
    true,
    true,
  ]);
  expect([game.context.map.snapshot().chunks.size, game.context.map.snapshot().generator.edits.size]).toEqual([0, 0]);
});

// Rapier works in 32-bit floats, whose steps are 1/1024 of a cell at 10,000 and 1/128 at 100,000.
test.for([
  [10_000, 0.003],
  [100_000, 0.02],
])(
  'at %i cells out a shoved box slides to within %f of where it does at the origin, and the player walks exactly',
  async ([far, within]) => {
    const game = await play();
    async function slide(at) {
      await game.run(
        'new',
        `fill ${at - 9} -1 ${at - 9} ${at + 40} -1 ${at + 9} stone`,
        `teleport ${at} 0 ${at + 5}`,
        'walk 1 0',
      );
      const id = await game.context.physics.spawn({
        kind: 'dynamic',
        shape: { type: 'box', size: [1, 1, 1] },
        position: [at, 0.5, at],
        velocity: [8, 0, 0],
      });
      const [walked] = await game.feet('tick 120');
      const [x, y] = await game.inWorker((ctx, entity) => ctx.physics.positionOf(entity), id);
      return { slid: x - at, y, walked: walked - at };
    }
    const here = await slide(0);
    const there = await slide(far);

    expect([Math.abs(there.slid - here.slid) < within, there.y, there.walked]).toEqual([
      true,
      expect.closeTo(0.5, 1),
      expect.closeTo(here.walked, 5),
    ]);
  },
);

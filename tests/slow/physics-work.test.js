import { seededRandom } from '@gable/core';
import { describe, expect, test } from 'vitest';
import { play } from '../support/headless.js';
import { GROUND, standAt, stone } from '../support/scenes.js';

const LARGEST = { type: 'box', size: [256, 256, 256] };

/** Makes a query, and counts the columns of cells that it reads. */
function counted(game, name, query) {
  return game.inWorker(
    (ctx, given) => {
      const { grid } = ctx;
      const column = grid.column.bind(grid);
      let columns = 0;
      grid.column = (...args) => {
        columns++;
        return column(...args);
      };
      const answer = ctx.physics[given.name](given.query);
      delete grid.column;
      return { answer, columns };
    },
    { name, query },
  );
}

describe('the largest queries read only the chunks that hold anything', () => {
  async function sparse() {
    const game = await play();
    await game.run(stone(0, 0, 0, 31, 0, 31), stone(7000, 400, 7000, 7000, 400, 7000));
    return game;
  }

  test('a sweep through air', async () => {
    const query = { shape: LARGEST, position: [0, 400, 0], direction: [1, 0, 1], reach: 10_000 };
    const { answer, columns } = await counted(await sparse(), 'sweep', query);
    expect(answer.cell).toEqual([7000, 400, 7000]);
    expect(answer.distance).toBeCloseTo((7000 - 128) * Math.SQRT2, 1);
    expect(columns).toBeLessThan(20_000);
  });

  test('solidsIn', async () => {
    const region = { min: [-256, -256, -256], max: [256, 256, 256] };
    const { answer, columns } = await counted(await sparse(), 'solidsIn', region);
    expect(answer).toEqual([{ min: [0, 0, 0], max: [32, 1, 32], entity: null, exact: true }]);
    expect(columns).toBeLessThan(20_000);
  });

  test('an overlap, which also leaves out the corners that a ball does not reach', async () => {
    const query = { shape: { type: 'ball', radius: 128 }, position: [-110, 120, -110] };
    const { answer, columns } = await counted(await sparse(), 'overlap', query);
    expect(answer.voxels).toBe(false);
    expect(columns).toBe(0);
  });
});

test('a sweep of any size finds the nearest of the cells that it would hit one by one', async () => {
  const random = seededRandom(11);
  const around = (size) => [0, 1, 2].map(() => (random() - 0.5) * size);
  const cells = Array.from({ length: 150 }, () => around(160).map(Math.floor));
  const sweeps = Array.from({ length: 80 }, () => {
    const position = around(400);
    const size = [0, 1, 2].map(() => 4 + random() ** 2 * 90);
    const direction = around(60).map((part, axis) => part - position[axis]);
    return { shape: { type: 'box', size }, position, direction, reach: 600 };
  });
  const game = await play();
  await game.run(...cells.map((cell) => stone(...cell, ...cell)));
  const hits = await game.inWorker((ctx, given) => given.map((query) => ctx.physics.sweep(query)), sweeps);

  function distanceTo(cell, { shape, position, direction }) {
    const spans = cell.map((low, axis) => {
      const ends = [low - shape.size[axis] / 2, low + 1 + shape.size[axis] / 2];
      return ends.map((end) => ((end - position[axis]) * Math.hypot(...direction)) / direction[axis]);
    });
    const enter = Math.max(0, ...spans.map((span) => Math.min(...span)));
    return enter < Math.min(...spans.map((span) => Math.max(...span))) ? enter : Infinity;
  }
  for (const [index, sweep] of sweeps.entries()) {
    const nearest = Math.min(...cells.map((cell) => distanceTo(cell, sweep)));
    expect(hits[index]?.distance ?? Infinity).toBeCloseTo(nearest, 0);
  }
});

test('a long ray in an endless world hits what lies at its far end', async () => {
  const game = await play();
  await game.run('worldgen 7', stone(1500, 200, 0, 1500, 200, 0));
  const query = { origin: [0.5, 200.5, 0.5], direction: [1, 0, 0], reach: 10_000 };
  expect((await counted(game, 'raycast', query)).answer).toMatchObject({ cell: [1500, 200, 0], distance: 1499.5 });
});

describe('bodies that await a step', () => {
  test('are searched by place, so building 3,000 platforms at once is linear', async () => {
    const game = await play();
    await game.run(GROUND, standAt(0.5, 0.5));
    const { built, looks } = await game.inWorker((ctx) => {
      const characters = ctx.find('character').service;
      const builder = ctx.find('builder').service;
      const player = characters.player();
      // A query with `visibleOnly` asks about each body that it looks at.
      let asked = 0;
      ctx.visibility.hide(() => {
        asked++;
        return false;
      });
      for (let count = 0; count < 3000; count++) {
        const feet = [(count % 60) * 5, 20, Math.floor(count / 60) * 5];
        characters.teleport(player, feet);
        builder.build(player);
        ctx.physics.solidsIn({ min: feet, max: feet.map((at) => at + 1) }, { visibleOnly: true });
      }
      return { built: builder.platforms().length, looks: asked };
    });
    expect(built).toBe(3000);
    expect(looks / built).toBeLessThan(40);
  });

  test('are all found, whatever their size, and however they were moved or despawned', async () => {
    const random = seededRandom(5);
    const point = () => [0, 1, 2].map(() => (random() - 0.5) * 300);
    const steps = Array.from({ length: 600 }, () => ({
      size: [0, 1, 2].map(() => 0.1 + random() ** 6 * 500),
      places: [point(), point(), point()],
      pick: random(),
    }));
    const game = await play();
    const answers = await game.inWorker(({ physics }, given) => {
      const sizes = new Map();
      return given.map(({ size, places: [at, to, min], pick }, index) => {
        sizes.set(physics.spawn({ kind: 'fixed', shape: { type: 'box', size }, position: at }), size);
        const picked = [...sizes.keys()][Math.floor(pick * sizes.size)];
        physics.teleport(picked, to);
        if (index % 5 === 0) {
          physics.despawn(picked);
          sizes.delete(picked);
        }
        const reaches = (id) =>
          physics.positionOf(id).every((part, axis) => Math.abs(part - min[axis] - 10) < sizes.get(id)[axis] / 2 + 10);
        const found = physics.solidsIn({ min, max: min.map((part) => part + 20) }).map(({ entity }) => entity);
        return { found, expected: [...sizes.keys()].filter(reaches) };
      });
    }, steps);
    expect(answers.map(({ found }) => found)).toEqual(answers.map(({ expected }) => expected));
  });
});

test('a body whose layer has gone is seen as one of the default layer', async () => {
  const game = await play();
  await game.run('set physics.layers ["ghost"]');
  await game.context.physics.spawn({ kind: 'fixed', shape: LARGEST, position: [0, 0, 0], layer: 'ghost' });
  await game.run('save ghost.gable');
  const other = await play({ files: game.files });
  await other.run('load ghost.gable', 'tick 1');
  const query = { origin: [0, 200, 0], direction: [0, -1, 0], layers: ['default'] };
  expect((await other.context.physics.raycast(query)).distance).toBe(72);
});

test('a plugin that makes the largest sweep for ever is still caught', async () => {
  const game = await play({ watchdog: 1000 });
  await game.run(GROUND);
  const loop = game.inWorker((ctx, shape) => {
    for (;;) ctx.physics.sweep({ shape, position: [0, 130, 0], direction: [1, 0, 1], reach: 10_000 });
  }, LARGEST);
  await expect(loop).rejects.toThrow();
  await game.run('tick 1');
  expect((await game.states()).script).toBe('failed');
});

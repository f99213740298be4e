import { createHash } from 'node:crypto';
import { generatedMap } from '@gable/core';
import worldgen from '@gable/plugin-worldgen';
import { expect, test } from 'vitest';
import { play } from '../support/headless.js';

async function opened(map) {
  const game = await play();
  await game.context.map.open(map, { play: true });
  return game;
}

/** The chunks of 150 columns that are scattered over 6,000 cells: a hash of their blocks' names, and those names. */
async function sampleOf(game) {
  const { runs, names } = await game.inWorker(({ grid }) => {
    const found = [];
    const used = new Set();
    const cells = new Uint16Array(32 ** 3);
    for (let column = 0; column < 150; column++) {
      const cx = ((column * 37) % 191) - 95;
      const cz = ((column * 71) % 193) - 96;
      for (const cy of grid.layersAt(cx, cz)) {
        grid.distant.copy(cells, cx, cy, cz);
        for (let at = 0; at < cells.length; at++) {
          if (cells[at] === (cells[at - 1] ?? 0)) continue;
          const { name } = grid.palette.blocks[cells[at]];
          used.add(name);
          found.push(`${cy} ${at} ${name}`);
        }
      }
    }
    return { runs: found.join(), names: [...used] };
  });
  return { hash: createHash('sha256').update(runs).digest('hex').slice(0, 16), names };
}

// Saved worlds hold only their edits. If one of these changes, they break: add a version of the generator instead.
test.for([
  [1, {}, '1116ad6504030a31'],
  [1, { hills: 1.5, seaLevel: 40, trees: 1 }, '547098c74d3b09e3'],
  [2, {}, '6168c89797bf1e6a'],
  [2, { hills: 1.5, seaLevel: 64, trees: 1, caves: false }, 'ef02525657e93faf'],
])('version %i with %j makes the cells that it always has', async ([version, options, hash]) => {
  const game = await opened(generatedMap(worldgen, 7, options, version));
  expect((await sampleOf(game)).hash).toBe(hash);
});

test('whoever names no version gets version 1, and a version that is not there is refused', async () => {
  const game = await play();
  await game.run('worldgen 7');
  expect(game.context.map.snapshot().generator.version).toBe(1);
  expect(generatedMap(worldgen, 7).generator.version).toBe(1);
  expect(() => generatedMap(worldgen, 7, {}, 3)).toThrow('1 or 2, not 3');
});

test('version 2 has rivers, rock, snow and woods, and an edit of it survives a save and a load', async () => {
  const game = await play();
  await game.run('worldgen 1 2');
  expect((await game.run('tick 5', 'player')).grounded).toBe(true);
  const before = await sampleOf(game);
  expect(before.names).toEqual(expect.arrayContaining(['water', 'granite', 'deep snow', 'spruce needles', 'turf']));

  await game.run('fill 9000 700 0 9000 700 0 granite', 'save mine.gable', 'new', 'load mine.gable');
  expect(await game.run('voxels')).toEqual({ count: 1 });
  expect(await sampleOf(game)).toEqual(before);
  expect(game.context.voxels.palette.find(({ name }) => name === 'turf').textures.top).toMatch(/^data:image/);
});

test.for([1, 2])('the coarse columns of version %i are nearly all as high as its cells', async (version) => {
  const game = await opened(generatedMap(worldgen, 7, {}, version));
  const errors = await game.inWorker(({ grid }) => {
    const found = [];
    for (let row = 0; row < 12; row++) {
      const x = row * 402 - 2000;
      const tops = [];
      grid.distant.coarseRow(x, 0, 2, 32, (column, top, block) => {
        if (block) tops[column] = Math.max(tops[column] ?? 0, top);
      });
      for (const [column, top] of tops.entries()) {
        let y = 640;
        while (grid.get(x + 1, y - 1, column * 2 + 1) === 0) y--;
        found.push(Math.abs(top - y));
      }
    }
    return found;
  });
  expect(errors).toHaveLength(384);
  expect(errors.filter((error) => error > 2).length).toBeLessThan(20);
});

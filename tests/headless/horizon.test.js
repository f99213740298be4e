import { MapBuilder, generatedMap } from '@gable/core';
import worldgen from '@gable/plugin-worldgen';
import { expect, test } from 'vitest';
import { TileStore } from '../../packages/plugins/horizon/src/store.ts';
import { holds, keyAt } from '../../packages/plugins/horizon/src/tiles.ts';
import flatland from '../fixtures/plugins/flatland/contract.js';
import { play } from '../support/headless.js';
import { EVERYTHING } from '../support/plugins.js';

const LEVELS = [1, 2, 3, 4, 5];
const SMALL = { x: 0, z: 0, near: 32, far: 700, sharpness: 16 };

/** A game with no camera, in which the test says what is wanted, and keeps the tiles as the page would. */
async function withHorizon(map) {
  const game = await play({ plugins: [...EVERYTHING, flatland] });
  const { ports } = game.use('horizon');
  const store = new TileStore();
  const horizon = {
    ...game,
    store,
    afterSwap() {},
    tilesAt: (x, z) => LEVELS.map((level) => store.tiles.get(keyAt(level, x, z))).filter(Boolean),
    topAt: (x, z) => horizon.tilesAt(x, z)[0].top,
    async look(outlook) {
      ports.outlook.set(outlook);
      await horizon.settle();
    },
    settle: () => game.run('tick 1', 'tick 1'),
  };
  ports.swaps.on(({ reset, swaps }) => {
    if (reset) store.clear();
    for (const swap of swaps) {
      store.apply(swap);
      horizon.afterSwap();
    }
  });
  await game.context.map.open(map, { play: true });
  await horizon.settle();
  return horizon;
}

/** The area of a tile's opaque faces in each direction, in the order -X, +X, -Y, +Y, -Z, +Z. */
function areasOf({ quads, ends, level }) {
  const areas = [0, 0, 0, 0, 0, 0];
  for (let quad = 0; quad < ends[5]; quad++) {
    const word = quads[quad * 2];
    const face = (word >> 10) & 7;
    const length = (((word >> 13) & 31) + 1) << level;
    const breadth = ((word >> 18) & 63) + 1;
    areas[face] += length * (face >> 1 === 1 ? breadth << level : breadth);
  }
  return areas;
}

test.for([1, 2])(
  'version %i of worldgen reaches 4,096 cells in closed tiles, and makes no chunk for it',
  async (version) => {
    const game = await withHorizon(generatedMap(worldgen, 1, {}, version));
    const chunksMade = async () => (await game.run('profile')).counters['physics.chunks generated'];
    const before = await chunksMade();
    await game.look({ x: 0, z: 0, near: 336, far: 4096, sharpness: 112 });

    expect(game.use('horizon').ports.ready.value).toEqual({ x: 0, z: 0, radius: 4096 });
    expect(before).toBeGreaterThan(0);
    expect(await chunksMade()).toBe(before);
    expect(game.store.bytes).toBeLessThan(32e6);
    expect(game.tilesAt(-2890, 2890)).toHaveLength(1);
    const open = [...game.store.tiles.values()].filter((tile) => {
      const [west, east, under, over, north, south] = areasOf(tile);
      return west !== east || under !== over || north !== south || over < tile.width ** 2;
    });
    expect(open.map(({ key }) => key)).toEqual([]);
  },
);

test('after every swap, each place that stays in view has exactly one tile', async () => {
  const game = await withHorizon(generatedMap(worldgen, 3, {}, 2));
  await game.look(SMALL);
  const levelsSeen = new Set();
  const counts = new Set();
  let overlaps = 0;
  game.afterSwap = () => {
    for (let x = -224; x < 448; x += 64) {
      for (let z = -224; z < 256; z += 64) counts.add(game.tilesAt(x, z).length);
    }
    const tiles = [...game.store.tiles.values()];
    overlaps += tiles.filter((outer) => tiles.some((inner) => inner !== outer && holds(outer, inner))).length;
    levelsSeen.add(game.tilesAt(400, 0)[0]?.level);
  };
  for (const x of [90, 200, 380, 100, -150]) await game.look({ ...SMALL, x });
  await game.look({ ...SMALL, sharpness: 40 });

  expect([...counts]).toEqual([1]);
  expect(overlaps).toBe(0);
  expect(levelsSeen.size).toBeGreaterThan(2);
  await game.look(null);
  expect(game.store.bytes).toBe(0);
});

test('a thin tower and a pit show from afar, and go again with an undo', async () => {
  const game = await withHorizon(generatedMap(worldgen, 1, { trees: 0 }, 2));
  await game.look(SMALL);
  const meshAt = () => game.tilesAt(601, 7)[0].quads;
  const untouched = meshAt();
  const edit = (min, max, block) => game.context.voxels.edit({ box: { min, max }, block, force: true });

  const tower = await edit([601, 0, 7], [601, 699, 7], 'brick');
  await game.settle();
  expect(game.topAt(601, 7)).toBe(700);
  await game.context.voxels.edit({ patch: tower.undo, force: true });
  await game.settle();
  expect(meshAt()).toEqual(untouched);

  await edit([576, 0, 0], [607, 640, 31], 'air');
  await game.settle();
  const [tile] = game.tilesAt(601, 7);
  expect(areasOf(tile)[3]).toBe(tile.width ** 2 - 32 * 32);
});

test('a generator with no coarse columns gets a horizon too, and its chunks stay out of memory', async () => {
  const game = await withHorizon(generatedMap(flatland, 0));
  const before = (await game.run('profile')).counters['physics.chunks'];
  await game.look({ ...SMALL, far: 300 });

  expect(game.tilesAt(250, 0)).toMatchObject([{ bottom: -32, top: 0 }]);
  expect((await game.run('profile')).counters['physics.chunks']).toBe(before);
});

test('a fault in coarse() costs only time: the land is still drawn and can be edited', async () => {
  const game = await withHorizon(generatedMap(flatland, 0, { breaks: 'in coarse' }));
  await game.look({ ...SMALL, far: 200 });

  expect(game.topAt(150, 0)).toBe(0);
  expect(game.faults).toEqual([]);
  expect(await game.context.voxels.edit({ cell: [150, 3, 0], block: 'brick', force: true })).toMatchObject({
    changed: 1,
  });
});

test('a stored map keeps the air under a bridge, and follows edits and redefined blocks', async () => {
  const builder = new MapBuilder();
  builder.fill([0, -1, 0], [767, -1, 63], 'grass');
  builder.fill([512, 60, 0], [543, 60, 31], 'brick');
  const game = await withHorizon(builder.build());
  await game.look(SMALL);
  const areas = () => areasOf(game.tilesAt(520, 0)[0]);
  const [, , undersides] = areas();

  await game.run('fill 512 60 0 543 60 31 air');
  await game.settle();
  expect(areas()[2]).toBe(undersides - 32 * 32);
  await game.context.voxels.define({ name: 'grass', opacity: 0.5 });
  await game.settle();
  expect(areas()).toEqual([0, 0, 0, 0, 0, 0]);
  expect(game.tilesAt(-300, 0)).toEqual([]);
});

test('the tiles of one world never show in the next, and come back after the plugin was off', async () => {
  const game = await withHorizon(generatedMap(worldgen, 1));
  await game.look({ ...SMALL, far: 200 });
  expect(game.topAt(150, 0)).toBeGreaterThan(0);
  await game.context.map.open(generatedMap(flatland, 0), { play: true });
  await game.settle();
  expect(game.topAt(150, 0)).toBe(0);

  await game.run('plugin horizon off', 'plugin horizon on');
  const { ports } = game.use('horizon');
  ports.outlook.set({ ...SMALL, far: 100 });
  await game.settle();
  expect(ports.ready.value.radius).toBe(100);
});

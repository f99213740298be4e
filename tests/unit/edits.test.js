import { MapBuilder, PatchBuilder, chunkKey, emptyMap, physics, readMap, writeMap } from '@gable/core';
import { Entities, MOST_CELL_BYTES, MOST_UNPACKED_CHUNKS, bytesOfRow, nextTask } from '@gable/core/host';
import fc from 'fast-check';
import { describe, expect, test, vi } from 'vitest';
import { BoundedGrid } from '../../packages/physics-worker/src/grid/bounded-grid.ts';
import { ChunkMemory } from '../../packages/physics-worker/src/grid/chunk-memory.ts';
import { Edits } from '../../packages/physics-worker/src/grid/edits.ts';
import { GeneratedGrid } from '../../packages/physics-worker/src/grid/generated-grid.ts';
import { SignsOfLife } from '../../packages/physics-worker/src/grid/signs-of-life.ts';
import { CellEntities } from '../../packages/physics-worker/src/sim/cells.ts';
import { changedBlocks } from '../../packages/plugins/terrain/src/block-looks.ts';
import { zoneAt } from '../../packages/plugins/occlusion/src/zones.ts';
import { SEEDED, boxes } from '../support/worlds.js';

const GENERATOR = { plugin: 'stripes', version: 1, options: {}, edits: new Map() };

/** Every other cell of the chunks at height 0 is stone, so that nearly any edit differs from the land in many runs. */
const STRIPES = {
  bottom: 0,
  top: 31,
  topAt: () => 31,
  spawn: [0, 32, 0],
  fill(cells) {
    for (let at = 0; at < cells.length; at += 2) cells[at] = 1;
  },
};

/** A grid with its edits, and the map that a checkpoint would have of it. */
function worldOf(map, beat = () => {}, land = STRIPES) {
  const grid = map.generator ? new GeneratedGrid(map, () => land, beat) : new BoundedGrid(map, beat);
  const edits = new Edits(grid, beat);
  const saved = () =>
    new Map(Array.from(map.generator ? grid.edits.keys() : grid.keys(), (key) => [key, grid.saved(key)]));
  return {
    grid,
    edits,
    edit: (edit) => edits.apply(edits.check('test', edit)),
    bytes: () => [...saved().values()].reduce((sum, numbers) => sum + bytesOfRow(numbers), 0),
    map: () => ({
      ...map,
      palette: grid.palette.blocks,
      ...(map.generator ? { generator: { ...map.generator, edits: saved() } } : { chunks: saved() }),
    }),
  };
}

const KINDS = { bounded: emptyMap(), endless: { ...emptyMap(), generator: GENERATOR } };
const boxOf = ({ at, size }) => ({ min: at, max: at.map((part, axis) => part + size[axis]) });
const someEdits = fc
  .tuple(
    boxes(['stone', 'brick', 'air', 'air'], 40, 40),
    fc.infiniteStream(fc.constantFrom(undefined, 'empty', 'filled')),
  )
  .map(([list, onlies]) => list.map((one) => ({ box: boxOf(one), block: one.block, only: onlies.next().value })));

describe.each(Object.keys(KINDS))('in a world that is %s', (kind) => {
  test('what edits keep up to date is what a fresh load finds', () => {
    const factsOf = (grid) => [
      grid.hash(),
      grid.count,
      grid.bounds,
      grid.lowest,
      grid.layersAt(0, 0),
      grid.layersAt(-1, 1),
    ];
    fc.assert(
      fc.property(someEdits, (list) => {
        const world = worldOf(KINDS[kind]);
        for (const edit of list) {
          world.edit(edit);
          factsOf(world.grid);
        }
        expect(factsOf(world.grid)).toEqual(factsOf(worldOf(readMap(writeMap(world.map()))).grid));
      }),
      { ...SEEDED, numRuns: 20 },
    );
  });

  test('no edit adds more to a file than it was reckoned to', () => {
    fc.assert(
      fc.property(someEdits, (list) => {
        const world = worldOf(KINDS[kind]);
        for (const edit of list) {
          world.grid.bytes.measure(() => {});
          world.edit(edit);
          expect(world.grid.bytes.surelyFits(MOST_CELL_BYTES - world.bytes() + 1)).toBe(false);
        }
      }),
      { ...SEEDED, numRuns: 20 },
    );
  });

  test("a patch may reach the world's edge, and go no further", () => {
    const world = worldOf(KINDS[kind]);
    fc.assert(
      fc.property(
        fc.integer({ min: 999_998, max: 1_000_034 }),
        fc.constantFrom(1, -1),
        fc.nat(2),
        (far, sign, axis) => {
          const patch = new PatchBuilder().set(...[0, 0, 0].with(axis, far * sign), 2).build();
          if (far > 1_000_000) expect(() => world.edit({ patch })).toThrow('not within 1000000');
          else expect(world.edit({ patch }).refused).toBeNull();
        },
      ),
      { ...SEEDED, numRuns: 300 },
    );
    expect(readMap(writeMap(world.map()))).toEqual(world.map());
  });

  test('edits are taken up to the size of a file, and then refused', () => {
    // Each cell is a run of its own, which is the most that a chunk can take.
    const runs = new Uint16Array(32_768 * 3);
    for (let at = 0; at < 32_768; at++) runs.set([at, 1, 2 + (at % 2)], at * 3);
    const packed = Uint16Array.from({ length: 65_536 }, (_, at) => runs[(at >> 1) * 3 + 1 + (at % 2)]);
    const numbers = kind === 'endless' ? runs : packed;
    const room = Math.floor(MOST_CELL_BYTES / bytesOfRow(numbers));
    const rows = (from, count, row) =>
      new Map(Array.from({ length: count }, (_, at) => [chunkKey(from + at, 0, 0), row]));
    const nearlyFull = rows(0, room - 3, numbers);
    const world = worldOf(
      kind === 'endless'
        ? { ...emptyMap(), generator: { ...GENERATOR, edits: nearlyFull } }
        : { ...emptyMap(), chunks: nearlyFull },
    );
    expect(world.edit({ patch: rows(room, 4, runs) }).refused).toMatch('more than 224 MiB of a file');
    expect(world.edit({ patch: rows(room, 3, runs) }).refused).toBeNull();
    expect(world.edit({ patch: rows(-1, 1, runs) }).refused).toMatch('more than 224 MiB of a file');
    expect(world.edit({ box: { min: [0, 0, 0], max: [63, 31, 31] }, block: 'stone' }).refused).toBeNull();
    expect(Buffer.byteLength(writeMap(world.map()))).toBeLessThan(MOST_CELL_BYTES + 2 ** 20);
  });

  test('an edit is taken up to the most chunks, and then refused', () => {
    const numbers = kind === 'endless' ? Uint16Array.of(0, 1, 2) : Uint16Array.of(1, 2, 32_767, 0);
    const rows = new Map(Array.from({ length: 2 ** 17 - 1 }, (_, at) => [chunkKey(at & 511, 0, at >> 9), numbers]));
    const world = worldOf(
      kind === 'endless'
        ? { ...emptyMap(), generator: { ...GENERATOR, edits: rows } }
        : { ...emptyMap(), chunks: rows },
    );
    const refusals = [-1, -33].map((x) => world.edit({ cell: [x, 0, 0], block: 'brick' }).refused);
    expect(refusals).toEqual([null, 'The world would have more than 131072 chunks, which is the limit.']);
  });
});

test('runs in any order, overlapping or not, give the cells that the last names, and can be undone', () => {
  const run = fc.tuple(fc.nat(200), fc.nat(40), fc.nat(2));
  const patchOf = (runs) => new Map([[chunkKey(0, 0, 0), Uint16Array.from(runs.flat())]]);
  const only = fc.constantFrom(undefined, 'empty', 'filled');
  fc.assert(
    fc.property(fc.array(run), fc.array(run, { maxLength: 4 }), only, (ground, runs, given) => {
      const world = worldOf(emptyMap());
      const cells = () => Array.from(world.grid.chunk(0, 0, 0).cells.subarray(0, 240));
      world.edit({ patch: patchOf(ground) });
      const before = cells();
      const named = [...before];
      for (const [start, count, block] of runs) named.fill(block, start, start + count);
      const isSkipped = (old) => (given === 'empty' && old !== 0) || (given === 'filled' && old === 0);
      const { undo } = world.edit({ patch: patchOf(runs), only: given });
      expect(cells()).toEqual(before.map((old, at) => (isSkipped(old) ? old : named[at])));
      world.edit({ patch: undo });
      expect(cells()).toEqual(before);
    }),
    { ...SEEDED, numRuns: 300 },
  );
});

test('a fill that is too wide for a file is refused without working out each chunk', () => {
  const world = worldOf(emptyMap());
  const savedWith = vi.spyOn(world.grid, 'savedWith');
  const { refused } = world.edit({ box: { min: [0, 0, 0], max: [11_583, 0, 11_583] }, block: 'stone' });
  expect(refused).toMatch('more than 224 MiB of a file');
  expect(savedWith).toHaveBeenCalledOnce();
});

test('a wide fill in an endless world gives a sign of life for each chunk that it makes', () => {
  let unannounced = 0;
  let most = 0;
  function fill() {
    unannounced++;
    most = Math.max(most, unannounced);
  }
  function beat() {
    unannounced = 0;
  }
  const world = worldOf(KINDS.endless, beat, { ...STRIPES, fill });
  world.edit({ box: { min: [0, 5, 0], max: [32 * 1500, 5, 0] }, block: 'brick' });
  expect(most).toBe(1);
});

describe('signs of life for the calls of a plugin', () => {
  /** Makes calls that take so many milliseconds each, and returns whether each gave a sign. */
  function caller() {
    let now = 0;
    const beat = () => {};
    const signs = new SignsOfLife(beat, () => now);
    return (count, milliseconds) =>
      Array.from({ length: count }, () => {
        const given = signs.forCall();
        now += milliseconds;
        return given === beat;
      });
  }

  test('end when it has called for five seconds on end', () => {
    expect(caller()(100, 100).lastIndexOf(true)).toBe(49);
  });

  test('last for a few calls however long those are', () => {
    expect(caller()(10, 60_000).lastIndexOf(true)).toBe(7);
  });

  test('come back once the thread has had a turn', async () => {
    const call = caller();
    call(100, 100);
    await nextTask();
    expect(call(1, 100)).toEqual([true]);
  });
});

test('only so many chunks stay unpacked, and the oldest go first', () => {
  const memory = new ChunkMemory();
  const shrunk = [];
  for (let index = 0; index < MOST_UNPACKED_CHUNKS + 3; index++) memory.hold({ shrink: () => shrunk.push(index) });
  expect(shrunk).toEqual([0, 1, 2]);
});

test('more blocks than get a shared array can each fill a chunk, and be edited', () => {
  const builder = new MapBuilder(Array.from({ length: 1100 }, (_, index) => ({ name: `b${index}` })));
  const chunks = new Map(Array.from({ length: 1100 }, (_, at) => [chunkKey(at, 0, 0), Uint16Array.of(32_768, at + 1)]));
  const world = worldOf({ ...builder.build(), chunks });
  const x = 1099 * 32;
  const { undo } = world.edit({ cell: [x, 0, 0], block: 0 });
  expect([world.grid.get(x, 0, 0), world.grid.get(x, 1, 0)]).toEqual([0, 1100]);
  world.edit({ patch: undo });
  expect(world.map().chunks).toEqual(chunks);
});

describe('a one-cell edit does not go through', () => {
  test('the data of other cells', () => {
    const entities = new Entities(physics.components, true);
    let reads = 0;
    function get() {
      reads++;
      return 0;
    }
    const data = new CellEntities(entities, { get });
    const cells = data.apiFor('test');
    for (let at = 0; at < 5000; at++) cells.entityOf([at & 31, (at >> 5) & 31, at >> 10]);
    const undo = new PatchBuilder().set(1, 2, 3, 1).build();
    const cleared = data.clearedBy({ boxes: [{ min: [1, 2, 3], max: [1, 2, 3] }], undo });
    expect(reads).toBe(1);
    expect(cleared).toEqual([{ plugin: 'test', cell: [1, 2, 3], entity: cells.find([1, 2, 3]) }]);
  });

  test('the other blocks, when it adds a colour', () => {
    const world = worldOf(new MapBuilder(Array.from({ length: 5000 }, (_, index) => ({ name: `b${index}` }))).build());
    const before = world.grid.palette.blocks;
    world.edit({ cell: [0, 0, 0], block: '#123456' });
    expect(world.grid.palette.takeChanges().map(([index]) => index)).toEqual([5001]);
    expect(changedBlocks(world.grid.palette.blocks, before)).toEqual([5001]);
  });

  test('the markers, once the zones are known', () => {
    let reads = 0;
    const marker = {
      kind: 'zone',
      position: [0, 0, 0],
      get data() {
        reads++;
        return { max: [3, 3, 3] };
      },
    };
    const markers = [marker];
    for (let look = 0; look < 3; look++) zoneAt(markers, [1, 1, 1], null);
    expect(reads).toBe(1);
  });
});

import { seededRandom } from '@gable/core';
import { expect, test } from 'vitest';
import { GpuTimers } from '../../packages/render/src/gpu-timers.ts';
import { FLOATS } from '../../packages/render/src/instances/rows.ts';
import { FRAMES_TO_FREE, FRAMES_TO_REST, InstanceStore } from '../../packages/render/src/instances/store.ts';
import { TILES, TileSet, split } from '../../packages/render/src/shadows/tiles.ts';

const whole = (random, below) => Math.floor(random() * below);

function tilesOf(rectangles) {
  const tiles = [];
  for (const { left, bottom, right, top } of rectangles) {
    for (let y = bottom; y < top; y++) for (let x = left; x < right; x++) tiles.push(`${x} ${y}`);
  }
  return tiles;
}

test('a set of tiles that has scrolled holds the tiles that it held, and those that are new', () => {
  const random = seededRandom(3);
  for (let round = 0; round < 300; round++) {
    const left = whole(random, TILES);
    const bottom = whole(random, TILES);
    const marked = { left, bottom, right: Math.min(TILES, left + 3), top: Math.min(TILES, bottom + 2) };
    const columns = whole(random, TILES * 2 - 1) - TILES + 1;
    const rows = whole(random, TILES * 2 - 1) - TILES + 1;
    const set = new TileSet();
    set.add(left, bottom, left + 3, bottom + 2);
    set.scroll(columns, rows);

    const wanted = tilesOf([{ left: 0, bottom: 0, right: TILES, top: TILES }]).filter((tile) => {
      const [x, y] = tile.split(' ').map(Number);
      const wasOutside = Math.min(x + columns, y + rows) < 0 || Math.max(x + columns, y + rows) >= TILES;
      return wasOutside || tilesOf([marked]).includes(`${x + columns} ${y + rows}`);
    });
    const pieces = set.take(6).flatMap((rectangle) => split(rectangle, 5, 11));
    expect(tilesOf(pieces).toSorted()).toEqual(wanted.toSorted());
    expect(set.isEmpty).toBe(true);
  }
});

function createStore() {
  const told = { shadows: 0, freed: 0 };
  const store = new InstanceStore({ shadowChanged: () => told.shadows++, freed: () => told.freed++ });
  const advance = (frames) => Array.from({ length: frames }, () => store.advance());
  return { store, told, advance };
}
const at = (x, more) => ({ x, y: 0, z: 0, radius: 1, values: Float32Array.of(x), ...more });
const MESHES = [{ parts: [{}] }, { parts: [{ blends: true }] }];

test('the batches hold exactly the instances that were set, within their bounds, whatever comes, moves and goes', () => {
  const random = seededRandom(5);
  const { store, advance } = createStore();
  const wanted = new Map();
  for (let step = 0; step < 2000; step++) {
    const id = whole(random, 40);
    if (random() < 0.25) {
      store.delete(id);
      wanted.delete(id);
    } else {
      const x = whole(random, 1000) - 500;
      const mesh = whole(random, 2);
      const player = random() < 0.2;
      store.set(id, MESHES[mesh], at(x, { player, animated: random() < 0.1 }));
      wanted.set(id, `${x} ${mesh} ${player} true`);
    }
    advance(whole(random, 4));
    const held = store.batches.flatMap(({ slots, rows, mesh, player, bounds }) =>
      slots.map((_, index) => {
        const x = rows[index * FLOATS];
        return `${x} ${MESHES.indexOf(mesh)} ${player} ${bounds.min[0] < x && x < bounds.max[0]}`;
      }),
    );
    expect(held.toSorted()).toEqual([...wanted.values()].toSorted());
  }
});

test('kept shadows hear of an instance only as it comes, wakes, rests or goes', () => {
  const { store, told, advance } = createStore();
  const after = (change) => {
    told.shadows = 0;
    change();
    return told.shadows;
  };
  expect(after(() => store.set(1, MESHES[0], at(0)))).toBe(1);
  expect(after(() => store.set(1, MESHES[0], at(0)))).toBe(0);
  expect(after(() => store.set(1, MESHES[0], at(1)))).toBe(1);
  expect(after(() => store.set(1, MESHES[0], at(2)))).toBe(0);
  expect(after(() => advance(FRAMES_TO_REST + 1))).toBe(1);
  expect(after(() => store.set(1, MESHES[0], at(2, { animated: true })))).toBe(1);
  expect(after(() => advance(FRAMES_TO_REST + 1))).toBe(0);
  store.set(1, MESHES[0], at(2));
  expect(after(() => advance(FRAMES_TO_REST + 1))).toBe(1);
  expect(after(() => store.delete(1))).toBe(1);
  advance(FRAMES_TO_FREE + 1);
  expect(store.batches).toEqual([]);
  expect(told.freed).toBe(2);
});

test('GPU timings that were under way across a disjoint are dropped, and later ones count', () => {
  let disjoint = false;
  let answered = 0;
  let made = 0;
  const gl = {
    QUERY_RESULT_AVAILABLE: 'available',
    getExtension: () => ({}),
    createQuery: () => ({ number: made++ }),
    beginQuery() {},
    endQuery() {},
    deleteQuery() {},
    getQueryParameter: ({ number }, name) => (name === 'available' ? number < answered : number * 1e6),
    getParameter() {
      const was = disjoint;
      disjoint = false;
      return was;
    },
  };
  const timers = new GpuTimers(gl);
  const frame = () => ['clear', 'opaque', undefined].forEach((name) => timers.mark(name));
  const counted = [];
  const collect = () => timers.collect((name, took) => counted.push(`${name} ${took}`));

  frame();
  frame();
  disjoint = true;
  answered = 2;
  collect();
  frame();
  answered = 6;
  collect();
  expect(counted).toEqual(['GPU ms, clear 4', 'GPU ms, opaque 5', 'GPU ms, frame 9']);
});

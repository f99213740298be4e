import { Trait, add, finish, normalize } from '@gable/core';
import { castGridRay, floodFill, solidBoxes } from '@gable/physics-worker';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { SEEDED, boxes, cellsIn, vector, worldOf } from '../support/worlds.js';

const CUBE = [{ min: [0, 0, 0], max: [1, 1, 1] }];
const PICK = { reach: 100, trait: Trait.FILLED, escape: true };

function partsOf(builder) {
  const filled = [...cellsIn([-8, -8, -8], [10, 10, 10])].filter((cell) => builder.get(...cell));
  return filled.flatMap((cell) =>
    (builder.palette.boxes(builder.get(...cell)) ?? CUBE).map(({ min, max }) => ({
      cell,
      min: add(cell, min),
      max: add(cell, max),
    })),
  );
}

function bruteForce(parts, origin, direction) {
  let best = null;
  for (const { cell, min, max } of parts) {
    const spans = [0, 1, 2].map((axis) => [min, max].map((side) => (side[axis] - origin[axis]) / direction[axis]));
    const entries = spans.map((span) => Math.min(...span));
    const distance = Math.max(...entries);
    if (
      distance < 0 ||
      distance > Math.min(...spans.map((span) => Math.max(...span))) ||
      distance >= (best?.distance ?? Infinity)
    )
      continue;
    best = {
      cell,
      distance,
      normal: direction.map((part, axis) => (axis === entries.indexOf(distance) ? -Math.sign(part) : 0)),
    };
  }
  return best;
}

test('picking equals brute force, shapes included', () => {
  const anywhere = (reach) =>
    vector(fc.integer({ min: -reach * 1000, max: reach * 1000 }).map((part) => part / 1000 + Math.SQRT2 / 1e4));
  fc.assert(
    fc.property(
      boxes(['stone', 'slab', 'stairs@9', 'fence', 'air'], 8, 2),
      fc.array(fc.tuple(anywhere(40), anywhere(8)), { minLength: 30, maxLength: 30 }),
      (list, rays) => {
        const { builder, grid } = worldOf(list);
        const parts = partsOf(builder);
        for (const [origin, towards] of rays) {
          if (builder.get(...origin.map(Math.floor))) continue;
          const direction = normalize(add(add(towards, [0.00013, 0.00029, 0.00047]), origin, -1));
          const expected = bruteForce(parts, origin, direction);
          expect(castGridRay(grid, origin, direction, PICK)).toEqual(
            expected && expect.objectContaining({ ...expected, distance: expect.closeTo(expected.distance, 8) }),
          );
        }
      },
    ),
    SEEDED,
  );
});

test('along grid lines, through exact edges and corners, and from inside, a hit is on an exposed face', () => {
  const halves = vector(fc.integer({ min: -20, max: 20 }).map((part) => part / 2));
  const whole = vector(fc.integer({ min: -2, max: 2 })).filter((direction) => direction.some(Boolean));
  let hits = 0;
  fc.assert(
    fc.property(
      boxes(['stone', 'air'], 8, 4),
      fc.array(fc.tuple(halves, whole), { minLength: 60, maxLength: 60 }),
      (list, rays) => {
        const { grid } = worldOf(list);
        for (const [origin, direction] of rays) {
          const hit = castGridRay(grid, origin, normalize(direction), PICK);
          if (!hit) continue;
          hits++;
          expect(grid.get(...hit.cell)).not.toBe(0);
          expect(grid.get(...add(hit.cell, hit.normal))).toBe(0);
          expect(hit.normal.reduce((sum, part, axis) => sum + part * direction[axis], 0)).toBeLessThan(0);
          expect(
            hit.point.every((part, axis) => part > hit.cell[axis] - 1e-9 && part < hit.cell[axis] + 1 + 1e-9),
          ).toBe(true);
        }
      },
    ),
    SEEDED,
  );
  expect(hits).toBeGreaterThan(300);
});

test('a ray that starts on a face hits it going in and not going out; one inside hits at once unless it may escape', () => {
  const { grid } = worldOf([{ at: [0, 0, 0], size: [0, 0, 0], block: 'stone' }]);
  const cast = (origin, direction) => castGridRay(grid, origin, direction, { ...PICK, escape: false });
  expect(cast([0.5, 1, 0.5], [0, -1, 0])).toMatchObject({ distance: 0, normal: [0, 1, 0] });
  expect(cast([0, 0.5, 0.5], [1, 0, 0])).toMatchObject({ distance: 0, normal: [-1, 0, 0] });
  expect([cast([0.5, 1, 0.5], [0, 1, 0]), cast([0, 0.5, 0.5], [-1, 0, 0])]).toEqual([null, null]);
  expect(cast([0.5, 0.5, 0.5], [1, 0, 0])).toMatchObject({ distance: 0, normal: [0, 0, 0] });
});

test('the flood-fill finds the cells that a plain search does, each once, and stops at its limit', () => {
  fc.assert(
    fc.property(boxes(['stone', 'stone', 'air']), fc.constantFrom(undefined, 0, 1, 2), (list, across) => {
      const { grid } = worldOf(list);
      const options = { start: list.at(-1).at, across, enters: (x, y, z) => grid.get(x, y, z) !== 0 };
      const expected = new Map(grid.get(...options.start) ? [[String(options.start), options.start]] : []);
      for (const cell of expected.values()) {
        for (const axis of [0, 1, 2].filter((one) => one !== across)) {
          for (const next of [cell.with(axis, cell[axis] - 1), cell.with(axis, cell[axis] + 1)])
            if (grid.get(...next)) expected.set(String(next), next);
        }
      }
      const flood = finish(floodFill({ ...options, limit: 3000 }));
      const { count, truncated } = flood;
      const found = new Set();
      finish(flood.each((...cell) => found.add(cell.join())));
      expect([count, [...found].filter((cell) => expected.has(cell)).length]).toEqual(
        Array(2).fill(Math.min(expected.size, 3000)),
      );
      expect(truncated).toBe(expected.size > 3000);
    }),
    SEEDED,
  );
});

test('merged boxes cover each solid cell once, and nothing else', () => {
  fc.assert(
    fc.property(boxes(['stone', 'glass', 'water', 'air']), (list) => {
      const { grid } = worldOf(list);
      const region = { min: [-20, -17, -9], max: [19, 22, 30] };
      const covered = solidBoxes(grid, region).flatMap(({ min, max }) =>
        [...cellsIn(min, add(max, [-1, -1, -1]))].map(String),
      );
      expect(covered.sort().join(' ')).toBe(
        [...cellsIn(region.min, region.max)]
          .filter((cell) => grid.is(...cell, Trait.SOLID))
          .map(String)
          .sort()
          .join(' '),
      );
    }),
    { ...SEEDED, numRuns: 25 },
  );
});

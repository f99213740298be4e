import { MapBuilder, Trait, chunkKey, seededRandom } from '@gable/core';
import { gridOf } from '@gable/physics-worker';
import { decodeQuad, FACES } from '@gable/plugin-terrain';
import { meshChunk } from '@gable/plugin-terrain/worker';
import { expect, test } from 'vitest';
import { cavesInSight } from '../../packages/plugins/terrain/src/cave-sight.ts';
import { ENDS, STARTS } from '../../packages/plugins/terrain/src/cave-table.ts';
import { withCaves } from '../../packages/plugins/terrain/src/find-caves.ts';
import { QuadStore } from '../../packages/plugins/terrain/src/quad-store.ts';
import { cellsIn } from '../support/worlds.js';

/** A block of rock, 128 cells wide and 64 deep, with these boxes dug out of it. The chunks that `isMeshed` picks go into the store. */
function quarryOf(holes, store = new QuadStore(), isMeshed = () => true) {
  const builder = new MapBuilder();
  builder.fill([-64, -64, -64], [63, 3, 63], 'stone');
  for (const [min, max] of holes) builder.fill(min, max, 'air');
  const grid = gridOf(builder.build());
  for (const { coords } of grid.chunks()) {
    if (!isMeshed(coords)) continue;
    const mesh = meshChunk(grid, ...coords);
    store.set(chunkKey(...coords), mesh && withCaves(grid, coords, mesh));
  }
  const caves = [...store.chunks.values()].flatMap((mesh) => mesh.caves);
  function seenFrom(eye) {
    store.tiles.sortFrom(eye.map(Math.floor));
    return new Set(cavesInSight({ sees: () => true }, store.tiles.nearestFirst, store.chunks, eye) ?? caves);
  }
  return { grid, store, caves, seenFrom };
}

/** For each face of a cell that belongs to a cave, that cave. */
function ownersIn({ store }) {
  const owners = new Map();
  for (const { quads, corner, caves } of store.chunks.values()) {
    for (const cave of caves) {
      for (const [face, { u, v }] of FACES.entries()) {
        for (let quad = cave.row[STARTS + face]; quad < cave.row[ENDS + face]; quad++) {
          const { cell, size } = decodeQuad(quads, quad);
          const first = cell.map((part, axis) => part + corner[axis]);
          const last = first.with(u, first[u] + size[0] - 1).with(v, first[v] + size[1] - 1);
          for (const one of cellsIn(first, last)) owners.set(`${one.join()} ${face}`, cave);
        }
      }
    }
  }
  return owners;
}

/** Walks a ray cell by cell, and names the first face that it meets. */
function faceHit(grid, eye, direction) {
  const cell = eye.map(Math.floor);
  const next = cell.map((part, axis) => (part + (direction[axis] > 0 ? 1 : 0) - eye[axis]) / direction[axis]);
  for (let step = 0; step < 400; step++) {
    const axis = next.indexOf(Math.min(...next));
    cell[axis] += Math.sign(direction[axis]);
    next[axis] += Math.abs(1 / direction[axis]);
    if (grid.is(...cell, Trait.OPAQUE)) return `${cell.join()} ${axis * 2 + (direction[axis] > 0 ? 0 : 1)}`;
  }
  return undefined;
}

test.for([1, 2, 3, 4])('no ray meets a cave that was left out, among random tunnels of seed %i', (seed) => {
  const random = seededRandom(seed);
  const between = (low, high) => low + random() * (high - low);
  const holes = Array.from({ length: 45 }, () => {
    const min = [between(-70, 50), between(-62, 0), between(-70, 50)].map(Math.floor);
    const long = Math.floor(random() * 3);
    return [min, min.map((part, axis) => part + Math.floor(axis === long ? between(10, 80) : between(1, 9)))];
  });
  const quarry = quarryOf(holes);
  const owners = ownersIn(quarry);
  const pointIn = ([min, max]) => min.map((low, axis) => between(low, max[axis] + 1));
  const outside = Array.from({ length: 20 }, () => [between(-150, 150), between(5, 90), between(-150, 150)]);
  const tally = { hits: 0, missing: 0, culled: 0 };

  for (const eye of [...outside, ...holes.map(pointIn)]) {
    const seen = quarry.seenFrom(eye);
    tally.culled += quarry.caves.length - seen.size;
    for (let ray = 0; ray < 450; ray++) {
      const direction = pointIn(holes[ray % holes.length]).map((part, axis) => part - eye[axis]);
      const cave = owners.get(faceHit(quarry.grid, eye, direction));
      if (cave) tally.hits++;
      if (cave && !seen.has(cave)) tally.missing++;
    }
  }
  expect(tally.missing).toBe(0);
  expect(tally.hits).toBeGreaterThan(5000);
  expect(tally.culled).toBeGreaterThan(quarry.caves.length * 10);
});

test('a tunnel is left out from above, and drawn from within it, along it and from inside the rock', () => {
  const { caves, seenFrom } = quarryOf([
    [
      [-64, -20, 8],
      [50, -17, 11],
    ],
  ]);
  expect(caves).toHaveLength(4);
  expect(seenFrom([0, 40, 0]).size).toBe(0);
  expect(seenFrom([-90, 40, 10]).size).toBe(1);
  expect(seenFrom([-90, -18, 10]).size).toBe(4);
  expect(seenFrom([40, -18, 10]).size).toBe(4);
  expect(seenFrom([0.5, -50.5, -40.5]).size).toBe(4);
});

test('a shaft that is dug and filled in the chunk beside a cave shows and hides that cave', () => {
  const room = [
    [-10, -20, 8],
    [8, -17, 11],
  ];
  const shaft = [
    [-10, -20, 8],
    [-1, 3, 11],
  ];
  const eye = [-8, 8, 10];
  const isWest = ([cx]) => cx < 0;
  const { store, seenFrom } = quarryOf([room]);
  const [east] = store.chunks.get(chunkKey(0, -1, 0)).caves;
  expect(seenFrom(eye).has(east)).toBe(false);
  expect(quarryOf([room, shaft], store, isWest).seenFrom(eye).has(east)).toBe(true);
  expect(quarryOf([room], store, isWest).seenFrom(eye).has(east)).toBe(false);
});

test('sorting by cave keeps every quad in its range', () => {
  const { grid } = quarryOf([
    [
      [4, -20, 8],
      [20, 9, 11],
    ],
    [
      [4, -25, 8],
      [28, -20, 28],
    ],
  ]);
  const plain = meshChunk(grid, 0, -1, 0);
  const sorted = withCaves(grid, [0, -1, 0], plain);
  const listed = ({ quads, ends }) =>
    Array.from({ length: ends.at(-1) }, (_, quad) =>
      [ends.findIndex((end) => quad < end), quads[quad * 2], quads[quad * 2 + 1]].join(),
    );
  expect(listed(sorted)).not.toEqual(listed(plain));
  expect(listed(sorted).sort()).toEqual(listed(plain).sort());
});

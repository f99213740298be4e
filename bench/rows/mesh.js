import assert from 'node:assert/strict';
import { gridOf } from '@gable/physics-worker';
import { decodeQuad } from '@gable/plugin-terrain';
import { meshChunk } from '@gable/plugin-terrain/worker';
import { Chunk } from '../node_modules/noa-engine/src/lib/chunk.js';
import { Registry } from '../node_modules/noa-engine/src/lib/registry.js';
import { TerrainMesher } from '../node_modules/noa-engine/src/lib/terrainMesher.js';
import { race, report } from '../support/measure.js';
import { SCALE, benchmarkWorld } from '../support/world.js';

const grid = gridOf(benchmarkWorld().build());
const noa = {
  emit() {},
  rendering: { getScene() {}, addMeshToScene() {}, useAO: true, aoVals: [0.93, 0.8, 0.5], revAoVal: 1 },
  _objectMesher: { initChunk() {} },
};
noa.registry = new Registry(noa, {});
noa._terrainMesher = new TerrainMesher(noa);
grid.palette.blocks.slice(1, 9).forEach(({ name }, index) => {
  noa.registry.registerMaterial(name, { color: [index / 9, 0.5, 0.5] });
  noa.registry.registerBlock(index + 1, { material: name });
});

// noa draws a face between two chunks only when both are there, so the world has a shell of empty ones.
const chunks = new Map();
for (let index = 0; index < (8 * SCALE + 2) * 4 * 10; index++) {
  const i = Math.floor(index / 40) - 1;
  const j = (Math.floor(index / 10) % 4) - 1;
  const k = (index % 10) - 1;
  const voxels = Chunk._createVoxelArray(32);
  for (let cell = 0; cell < 32 ** 3; cell++)
    voxels.data[cell] = grid.get(i * 32 + (cell >> 10), j * 32 + ((cell >> 5) & 31), k * 32 + (cell & 31));
  chunks.set(`${i},${j},${k}`, new Chunk(noa, '', i, j, k, 32, voxels));
}
for (const chunk of chunks.values()) {
  for (let side = 0; side < 27; side++) {
    const di = (side % 3) - 1;
    const dj = (Math.floor(side / 3) % 3) - 1;
    const dk = Math.floor(side / 9) - 1;
    chunk._neighbors.set(di, dj, dk, chunks.get(`${chunk.i + di},${chunk.j + dj},${chunk.k + dk}`) ?? null);
  }
}

const coordinates = [...grid.chunks()].map(({ coords }) => coords);
const filled = coordinates.map((coords) => chunks.get(String(coords)));
const ours = () => coordinates.map(([x, y, z]) => meshChunk(grid, x, y, z));
const [mine, theirs] = await race(15, ours, () => filled.forEach((chunk) => noa._terrainMesher.meshChunk(chunk)));

// The same work: both cover the same area. The shell's meshes are counted here, though noa was not timed on them.
for (const chunk of chunks.values()) noa._terrainMesher.meshChunk(chunk);
const buffers = [...chunks.values()].flatMap((chunk) => chunk._terrainMeshes.map((mesh) => mesh.buffers));
const quads = ours().flatMap((mesh) =>
  mesh ? Array.from({ length: mesh.ends.at(-1) }, (_, index) => decodeQuad(mesh.quads, index)) : [],
);
const sum = (list, measure) => list.reduce((total, item) => total + measure(item), 0);
const side = (positions, from, to) =>
  Math.hypot(...[0, 1, 2].map((axis) => positions[to + axis] - positions[from + axis]));
const areaOf = ({ positions }) =>
  sum(
    Array.from({ length: positions.length / 12 }, (_, quad) => quad * 12),
    (at) => side(positions, at, at + 3) * side(positions, at, at + 9),
  );
assert.equal(
  sum(quads, ({ size }) => size[0] * size[1]),
  sum(buffers, areaOf),
);

const bytesOf = (data) => sum(Object.values(data), (array) => array?.byteLength ?? 0);
report([
  { name: 'mesh', ours: (mine * 1000) / filled.length, peer: (theirs * 1000) / filled.length, unit: 'µs a chunk' },
  {
    name: 'mesh-bytes',
    ours: sum(ours(), (mesh) => mesh?.quads.byteLength ?? 0) / quads.length,
    peer: sum(buffers, bytesOf) / sum(buffers, ({ positions }) => positions.length / 12),
    unit: 'bytes a quad',
  },
]);

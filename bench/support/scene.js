import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { rgb, seededRandom, writeMap } from '@gable/core';
import { gridOf } from '@gable/physics-worker';
import { DIST } from './pages.js';
import { SCALE, SLEEPING, benchmarkWorld } from './world.js';

/** The benchmark's map with so many boxes lying on it, the view of it, and the height of its ground. */
export function sceneOf(across, sleeping) {
  const builder = benchmarkWorld(across);
  const topAt = (x, z) => Array.from({ length: 64 }, (_, y) => y).findLast((y) => builder.get(x, y, z)) + 1;
  const view = {
    feet: [150.5, topAt(150, 208), 208.5],
    yaw: 0.3,
    pitch: -0.4,
    distance: 17,
    fov: (48 * Math.PI) / 180,
  };
  const entities = Array.from({ length: sleeping }, (_, index) => {
    const x = 2 + (index % 100) * 2;
    const z = 2 + Math.floor(index / 100) * 2;
    const spec = { kind: 'dynamic', shape: { type: 'box', size: [0.6, 0.6, 0.6] } };
    const components = {
      Transform: { x: x + 0.5, y: topAt(x, z) + 0.3, z: z + 0.5 },
      Body: { spec },
      Appearance: { width: 0.6, height: 0.6, depth: 0.6 },
    };
    return { id: index + 1, components };
  });
  const map = builder.build({
    markers: [{ kind: 'spawn', position: view.feet }],
    sections: { physics: { entities } },
    nextEntity: sleeping + 1,
  });
  return { map, view, topAt, brick: builder.palette.find('brick') };
}

/** Bricks set into the ground in front of the player, each in a column of its own. */
export function editsOn(topAt) {
  const random = seededRandom(1);
  const columns = Array.from({ length: 60 * 60 }, (_, at) => [random(), 110 + (at % 60), 140 + Math.floor(at / 60)]);
  columns.sort(([a], [b]) => a - b);
  return columns.map(([, x, z]) => [x, topAt(x, z), z]);
}

/** Writes the world beside each side's page, and returns what both are told about it. */
export function writeScene() {
  const { map, view, topAt, brick } = sceneOf(SCALE, SLEEPING);
  writeFileSync(join(DIST, 'play/world.gable'), writeMap(map));

  const grid = gridOf(map);
  const chunks = [...grid.chunks()].map(({ coords }) => coords);
  const cells = new Uint16Array(chunks.length * 32 ** 3).map((_, at) => {
    const [cx, cy, cz] = chunks[at >> 15];
    return grid.get(cx * 32 + ((at >> 10) & 31), cy * 32 + ((at >> 5) & 31), cz * 32 + (at & 31));
  });
  writeFileSync(join(DIST, 'noa/world.cells'), cells);
  const colours = map.palette
    .slice(1, 9)
    .map(({ colour }) => [16, 8, 0].map((shift) => ((rgb(colour) >> shift) & 255) / 255));

  return {
    world: { map: 'world.gable', cells: 'world.cells', chunks, colours, view },
    edits: editsOn(topAt),
    brick,
  };
}

import * as check from '../check.ts';
import { BUILTIN_COMPONENTS } from '../ecs/builtin.ts';
import type { Entity } from '../ecs/component.ts';
import type { Marker } from '../map/map.ts';
import type { Box, Vec3 } from '../math.ts';
import { definePlugin } from '../plugin/contract.ts';
import { option } from '../plugin/options.ts';
import { port } from '../plugin/ports.ts';
import type { BlockDefinition } from '../voxels/block.ts';
import type { BlockRef, CellData, Edit, EditResult } from '../voxels/edit.ts';
import type { Patch } from '../voxels/patch.ts';
import type { Hit, Overlap, OverlapQuery, RayQuery, Spawn, SweepQuery } from './types.ts';

/** Rapier has 16 group bits. One is for queries, one for voxels, and one for the layer `default`. */
const MOST_LAYERS = 13;

/** The simulation's own options and ports. `@gable/physics-worker` is its worker half. */
export const physics = definePlugin({
  id: 'physics',
  source: import.meta.url,
  builtin: true,
  components: BUILTIN_COMPONENTS,
  options: {
    gravity: option.described(option.vector([0, -24, 0], { min: -1000, max: 1000 }), {
      help: 'Cells a second, a second.',
    }),
    /** A dynamic body of a lower `density` floats in liquid blocks. At 0, liquids neither lift bodies nor slow them. */
    liquidDensity: option.number(2, { min: 0, max: 100_000 }),
    /** Names of collision layers, besides `default` and `voxels`. */
    layers: option.custom<readonly string[]>([], (name, value) =>
      check.list(name, value, MOST_LAYERS).map((layer) => check.text(`each of ${name}`, layer)),
    ),
    /** Pairs of layers that pass through each other. All other pairs collide. */
    ignore: option.custom<readonly (readonly [string, string])[]>([], (name, value) =>
      check.list(name, value).map((pair) => {
        const [a, b] = check.list(`each of ${name}`, pair, 2);
        return [check.text(`a layer in ${name}`, a), check.text(`a layer in ${name}`, b)];
      }),
    ),
  },
  ports: {
    edit: port.request<Edit, EditResult>(),
    vetoOf: port.request<Edit, string | null>(),
    read: port.request<Box, Patch>(),
    readData: port.request<Box, CellData[]>(),
    get: port.request<Vec3, number>(),
    count: port.request<void, number>(),
    define: port.request<BlockDefinition, number>(),
    resolve: port.request<BlockRef, number>(),
    markers: port.request<readonly Marker[]>(),
    spawn: port.request<{ owner: string; body: Spawn }, Entity>(),
    despawn: port.request<Entity>(),
    raycast: port.request<RayQuery, Hit | null>(),
    sweep: port.request<SweepQuery, Hit | null>(),
    overlap: port.request<OverlapQuery, Overlap>(),
  },
});

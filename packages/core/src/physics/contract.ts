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

/** On a server, a player's own copy of the world answers what only reads. */
const LOCAL = { viewer: true };
/** Each of these handlers refuses bad input by itself. A brush or a drag asks once a frame. */
const EDITING = { from: 'editors', perSecond: 600 } as const;

/**
 * The contract of the simulation itself, which is always on. Set its options with `physics: { ... }` in the config, and
 * read them with `ctx.use(physics).options`. Plugins reach its ports through `ctx.voxels` and `ctx.physics`.
 */
export const physics = definePlugin({
  id: 'physics',
  source: import.meta.url,
  builtin: true,
  runs: 'both',
  components: BUILTIN_COMPONENTS,
  options: {
    /** The acceleration of falling things along each axis, in cells a second squared. */
    gravity: option.described(option.vector([0, -24, 0], { min: -1000, max: 1000 }), {
      help: 'Cells a second, a second.',
    }),
    /** A dynamic body of a lower `density` floats in liquid blocks. At 0, liquids neither lift bodies nor slow them. */
    liquidDensity: option.number(2, { min: 0, max: 100_000 }),
    /** The names of up to 13 collision layers, besides `default` and `voxels`. */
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
    /** Makes an edit, for `ctx.voxels.edit`. */
    edit: port.request<Edit, EditResult>(EDITING),
    /** Asks why an edit would be refused, for `ctx.voxels.vetoOf`. */
    vetoOf: port.request<Edit, string | null>(LOCAL),
    /** Reads the filled cells of a box, for `ctx.voxels.read`. */
    read: port.request<Box, Patch>(LOCAL),
    /** Reads the plugins' data on the cells of a box, for `ctx.voxels.readData`. */
    readData: port.request<Box, CellData[]>(EDITING),
    /** Reads the block in one cell, for `ctx.voxels.get`. */
    get: port.request<Vec3, number>(LOCAL),
    /** Counts the filled cells, for `ctx.voxels.count`. */
    count: port.request<void, number>(LOCAL),
    /** Adds or changes a block, for `ctx.voxels.define`. */
    define: port.request<BlockDefinition, number>(EDITING),
    /** Finds a block's index in the palette, for `ctx.voxels.resolve`. */
    resolve: port.request<BlockRef, number>(EDITING),
    /** Replaces the map's markers, for `ctx.map.setMarkers`. */
    markers: port.request<readonly Marker[]>(EDITING),
    /** Makes a body, for `ctx.physics.spawn`. */
    spawn: port.request<
      {
        /** The id of the plugin that the body will belong to. */
        owner: string;
        /** The body to make. */
        body: Spawn;
      },
      Entity
    >(EDITING),
    /** Removes a body, for `ctx.physics.despawn`. */
    despawn: port.request<Entity>(EDITING),
    /** Casts a ray, for `ctx.physics.raycast`. */
    raycast: port.request<RayQuery, Hit | null>(LOCAL),
    /** Moves a shape along a line, for `ctx.physics.sweep`. */
    sweep: port.request<SweepQuery, Hit | null>(LOCAL),
    /** Finds what a shape overlaps, for `ctx.physics.overlap`. */
    overlap: port.request<OverlapQuery, Overlap>(LOCAL),
  },
});

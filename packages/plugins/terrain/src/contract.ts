import { type Box, definePlugin, option, port, service } from '@gable/core';
import type { Mesh } from './quads.ts';

export { FACES, RANGES, decodeQuad } from './quads.ts';
export type { Mesh, Quad } from './quads.ts';

/** All that is within `radius` of a point, seen from above. */
export interface Disc {
  readonly x: number;
  readonly z: number;
  readonly radius: number;
}

/** Says what can be seen. The simulation has no need to wait: to it, every cell is always there. */
export interface Terrain {
  isReady(area: Box): boolean;
  /** Resolves when the area has been meshed. In an endless world, that waits until it is within the view distance. */
  whenReady(area: Box): Promise<void>;
}

export default definePlugin({
  id: 'terrain',
  source: import.meta.url,
  mainService: service<Terrain>(),
  options: {
    /** How dark ambient occlusion makes a corner. */
    occlusion: option.number(0.75, { min: 0, max: 1 }),
  },
  ports: {
    /** Chunks that were meshed, by key. `null` has nothing to draw. `reset` says that all earlier meshes are void. */
    meshes: port.event<{ reset: boolean; chunks: readonly (readonly [key: number, mesh: Mesh | null])[] }>(),
    /** The share of the chunks that a world began with that have been meshed. */
    progress: port.state(0),
    /** What the camera wants meshed, and how much round that has been. */
    view: port.input<Disc | null>(null),
    ready: port.state<Disc>({ x: 0, z: 0, radius: 0 }),
  },
});

import { definePlugin, option, port } from '@gable/core';
import type { Mesh } from './quads.ts';

export { FACES, RANGES, decodeQuad } from './quads.ts';
export type { Mesh, Quad } from './quads.ts';

export default definePlugin({
  id: 'terrain',
  source: import.meta.url,
  options: {
    /** How dark ambient occlusion makes a corner. */
    occlusion: option.number(0.75, { min: 0, max: 1 }),
  },
  ports: {
    /** Chunks that were meshed, by key. `null` has nothing to draw. `reset` says that all earlier meshes are void. */
    meshes: port.event<{ reset: boolean; chunks: readonly (readonly [key: number, mesh: Mesh | null])[] }>(),
    /** The share of the chunks that a world began with that have been meshed. */
    progress: port.state(0),
  },
});

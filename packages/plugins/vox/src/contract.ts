import { definePlugin } from '@gable/core';

export { readVox } from './read.ts';
export { writeVox } from './write.ts';

/**
 * Opens and saves MagicaVoxel's `.vox` files as maps. {@link readVox} and {@link writeVox} do so with no running game.
 */
export default definePlugin({ id: 'vox', source: import.meta.url });

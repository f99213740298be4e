import { definePlugin, option } from '@gable/core';

/**
 * Generates endless worlds from a seed. Version 1, the default, has hills, seas, woods, caves and houses. Version 2 adds
 * mountains, rivers, snow and textures. The options are for worlds that are made from now on, because each map keeps
 * those that it was made with.
 *
 * @example
 * ```ts
 * await ctx.map.open(generatedMap(worldgen, 7, { caves: false }), { play: true });
 * ```
 */
export default definePlugin({
  id: 'worldgen',
  source: import.meta.url,
  optional: ['autosave', 'editor', 'horizon'],
  // Saved worlds hold only their edits, so what a version makes must never change. Add a version instead.
  generates: [1, 2],
  // Programs that name no version have always had this one.
  defaultVersion: 1,
  options: {
    /** Multiplies the height of hills and mountains. At 0 the land has none. */
    hills: option.number(1, { min: 0, max: 1.5 }),
    /** The Y of the sea's surface. In version 1 the plains lie at about 24, and in version 2 the land rises with the sea. */
    seaLevel: option.integer(24, { min: 0, max: 64 }),
    /** Whether tunnels wind through the ground. */
    caves: option.boolean(true),
    /** The share of suitable places that get a tree. */
    trees: option.number(0.5, { min: 0, max: 1 }),
    /** The share of suitable places that get a house. */
    houses: option.number(0.7, { min: 0, max: 1 }),
  },
});

import { definePlugin, option } from '@gable/core';

/**
 * Generates endless worlds of hills, seas, woods, caves and houses from a seed. Its options are for worlds that are
 * made from now on, because each map keeps those that it was made with.
 *
 * @example
 * ```ts
 * await ctx.map.open(generatedMap(worldgen, 7, { caves: false }), { play: true });
 * ```
 */
export default definePlugin({
  id: 'worldgen',
  source: import.meta.url,
  optional: ['autosave', 'editor'],
  // Saved worlds hold only their edits, so what a version makes must never change. Add a version instead.
  generates: [1],
  options: {
    /** Multiplies the height of hills and mountains. At 0 the land has none. */
    hills: option.number(1, { min: 0, max: 1.5 }),
    /** The Y of the sea's surface. The plains lie at about 24. */
    seaLevel: option.integer(24, { min: 0, max: 64 }),
    /** Whether tunnels wind through the ground. */
    caves: option.boolean(true),
    /** The share of suitable places that get a tree. */
    trees: option.number(0.5, { min: 0, max: 1 }),
    /** The share of suitable places that get a house. */
    houses: option.number(0.7, { min: 0, max: 1 }),
  },
});

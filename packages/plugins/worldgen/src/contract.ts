import { definePlugin, option } from '@gable/core';

export default definePlugin({
  id: 'worldgen',
  source: import.meta.url,
  optional: ['autosave', 'editor'],
  // Saved worlds hold only their edits, so what a version makes must never change. Add a version instead.
  generates: [1],
  options: {
    /** These are for worlds made from now on. Each map keeps those that it was made with. */
    hills: option.number(1, { min: 0, max: 1.5 }),
    seaLevel: option.integer(24, { min: 0, max: 64 }),
    caves: option.boolean(true),
    /** The share of suitable places that get one. */
    trees: option.number(0.5, { min: 0, max: 1 }),
    houses: option.number(0.7, { min: 0, max: 1 }),
  },
});

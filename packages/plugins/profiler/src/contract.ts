import { definePlugin, option } from '@gable/core';

/**
 * An overlay, which F3 opens, that shows where each plugin's time goes on both threads. The figures are gathered
 * without it too: see `ctx.profile`.
 */
export default definePlugin({
  id: 'profiler',
  source: import.meta.url,
  optional: ['net'],
  options: {
    /** Whether the overlay is shown. Frames are kept only while it is; the figures for all time are gathered always. */
    show: option.boolean(false),
    /** The number of frames that are kept for each thread's graph and for the trace. */
    frames: option.integer(240, { min: 30, max: 10_000 }),
    /** How many of the latest seconds the table covers, unless "All time" is chosen. */
    seconds: option.number(5, { min: 1, max: 60 }),
    /** Whether a sign shows while the game is paused and no menu is open. */
    pauseSign: option.boolean(true),
  },
});

import { definePlugin, option } from '@gable/core';

export default definePlugin({
  id: 'profiler',
  source: import.meta.url,
  options: {
    /** Whether the overlay is shown. Frames are kept only while it is; the table's figures are gathered always. */
    show: option.boolean(false),
    /** Frames kept for each thread's graph and for the trace. */
    frames: option.integer(240, { min: 30, max: 10_000 }),
  },
});

import { GableError, type Lane, chromeTrace } from '@gable/core';
import type { Context } from './context.ts';
import type { FrameLog } from './frames.ts';

const LANES: readonly Lane[] = ['worker', 'main', 'jobs'];

export const TRACE_FILE = 'gable-trace.json';

/** Writes the frames that the graphs show, and the worst ones. */
export async function saveTrace(ctx: Context, log: FrameLog, name = TRACE_FILE): Promise<void> {
  const latest = LANES.flatMap((lane) => log.latest(lane));
  if (latest.length === 0) {
    throw new GableError(
      'There are no frames to save. They are kept only while the profiler shows: ' +
        'press F3 or "set profiler.show true", and play for a while.',
    );
  }
  const frames = new Set([...latest, ...ctx.profile.summary().worst]);
  await ctx.files.write(name, chromeTrace([...frames]));
}

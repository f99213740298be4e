import { Cancelled, check } from '@gable/core';
import type { Page } from '@gable/core/host';
import type { Ending } from '../api.ts';

/** How time passes for a page that is online. A test supplies its own. */
export interface Time {
  /** Resolves when that many of this page's ticks have run. */
  ticks(count: number): Promise<void>;
  after(milliseconds: number, work: () => void): void;
}

/** Milliseconds between two frames where there is no display to set the pace. It is half a tick. */
const FRAME = 8;

/** The time of the wall clock. `ending` gives the reason once no more ticks will come. */
export function realTime(
  { supervisor, frames }: Pick<Page, 'supervisor' | 'frames'>,
  ending: () => Ending | undefined,
): Time {
  const { clock, pacer } = supervisor;
  return {
    after: (milliseconds, work) => void setTimeout(work, milliseconds),
    async ticks(count) {
      check.integer('The number of ticks', count, 0, 10_000_000);
      const { interruptions } = pacer;
      const target = clock.done + count;
      while (clock.done < target) {
        if (supervisor.ended) throw supervisor.ended;
        if (ending()) throw new Cancelled(ending()!.text);
        if (pacer.interruptions !== interruptions) throw new Cancelled('The wait for the ticks was stopped.');
        await new Promise((resolve) => setTimeout(resolve, 2));
      }
      await frames.tick(0);
    },
  };
}

/** Runs the frames of a game that has no canvas, and returns what stops them. */
export function runFrames({ frames }: Pick<Page, 'frames'>): () => void {
  const timer = setInterval(() => frames.frame(performance.now()), FRAME);
  return () => clearInterval(timer);
}

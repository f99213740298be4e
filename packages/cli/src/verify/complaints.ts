/** Collects the warnings that a page shows, and waits for the files whose faults they tell of. */
import type { MainContext, Notice } from '@gable/core';
import { intercept } from './leftovers.ts';
import { stackHere } from './stack.ts';
import type { Complaint } from './warnings.ts';

/** A plugin may keep a loading bar or a request open for good, so the wait ends after this many milliseconds. */
const LONGEST_LOAD = 20_000;
/** A file is decoded after it has come, and may then ask for more. So nothing must be loading for this many frames. */
const QUIET_FRAMES = 3;

let fetching = 0;
intercept(globalThis, 'fetch', (real, _, args: unknown[]) => {
  fetching++;
  return (real(...args) as Promise<Response>).finally(() => fetching--);
});

/** The list grows as the game goes on, and has each text once. */
export function watchComplaints({ notices }: MainContext): Complaint[] {
  const complaints: Complaint[] = [];
  const seen = new WeakSet<Notice>(notices.shown);
  notices.onChange(() => {
    for (const notice of notices.shown.filter((one) => !seen.has(one))) {
      const { text, level = 'info' } = notice;
      seen.add(notice);
      if (level !== 'info' && !complaints.some((one) => one.text === text))
        complaints.push({ text, level, stack: stackHere() });
    }
  });
  return complaints;
}

/** `frame` lets one frame pass. */
export async function untilLoaded({ notices }: MainContext, frame: () => Promise<void>): Promise<void> {
  const deadline = performance.now() + LONGEST_LOAD;
  let quiet = 0;
  while (quiet < QUIET_FRAMES && performance.now() < deadline) {
    await frame();
    quiet = fetching > 0 || notices.tasks.length > 0 ? 0 : quiet + 1;
  }
}

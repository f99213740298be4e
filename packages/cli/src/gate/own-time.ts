import { closeSync, existsSync, openSync, readSync } from 'node:fs';

/** The second number in this file of Linux's is the nanoseconds that the thread has waited for a processor. */
const SCHEDULING = '/proc/thread-self/schedstat';
/** Reading the file costs more than many a span, so it is read only after a gap that could hide a wait. */
const SHORTEST_WAIT_MS = 0.1;

export const hasOwnTime = existsSync(SCHEDULING);

/**
 * Makes this thread's `performance.now` stand still while other work has its processor, and returns what undoes that.
 * Plugins read the same clock, so one that works until a time is up does as much on a busy machine as on a quiet one.
 */
export function useOwnTime(): () => void {
  if (!hasOwnTime) return () => {};
  const file = openSync(SCHEDULING, 'r');
  const buffer = Buffer.alloc(80);
  const wallTime = performance.now.bind(performance);
  function readWaited(): number {
    const length = readSync(file, buffer, 0, buffer.length, 0);
    const [, nanoseconds] = buffer.toString('latin1', 0, length).split(' ');
    return Number(nanoseconds) / 1e6;
  }

  let waited = readWaited();
  let last = wallTime();
  let own = last;
  performance.now = () => {
    const before = waited;
    let now = wallTime();
    if (now - last > SHORTEST_WAIT_MS) {
      // The thread may lose its processor during a reading too. Two that agree say that it did not.
      let earlier: number;
      do {
        earlier = readWaited();
        now = wallTime();
        waited = readWaited();
      } while (waited !== earlier);
    }
    own += Math.max(0, now - last - (waited - before));
    last = now;
    return own;
  };

  return () => {
    Reflect.deleteProperty(performance, 'now');
    closeSync(file);
  };
}

/** Long work that yields the share done, from 0 to 1, wherever it can pause. */
export type Steps<Result> = Generator<number, Result, void>;

/** Runs all the steps at once, and returns their result. */
export function finish<Result>(steps: Generator<unknown, Result, void>): Result {
  for (;;) {
    const step = steps.next();
    if (step.done) return step.value;
  }
}

/** A part of some larger work. It pauses where `steps` does, and reports that `share` of the whole is done. */
export function* atShare<Result>(share: number, steps: Steps<Result>): Steps<Result> {
  for (;;) {
    const step = steps.next();
    if (step.done) return step.value;
    yield share;
  }
}

const SLICE_MS = 5;

/**
 * Runs the steps in slices of `slice` milliseconds (5 by default), so that the page keeps drawing. After each slice,
 * `progress` is given the share that is done.
 */
export async function finishGently<Result>(
  steps: Steps<Result>,
  progress?: (share: number) => void,
  slice = SLICE_MS,
): Promise<Result> {
  let until = performance.now() + slice;
  for (;;) {
    const step = steps.next();
    if (step.done) return step.value;
    if (performance.now() < until) continue;
    progress?.(step.value);
    await nextTask();
    until = performance.now() + slice;
  }
}

const waiting: (() => void)[] = [];
let channel: MessageChannel | undefined;

/** Resolves after the events that are waiting. Timers would be held to 4 ms, or to a second in a hidden tab. */
export function nextTask(): Promise<void> {
  // In Node an open channel would keep the process alive.
  const { setImmediate } = globalThis as { setImmediate?: (callback: () => void) => void };
  if (setImmediate) return new Promise((resolve) => setImmediate(resolve));
  if (!channel) {
    channel = new MessageChannel();
    channel.port1.onmessage = () => waiting.shift()!();
  }
  channel.port2.postMessage(null);
  return new Promise((resolve) => waiting.push(resolve));
}

/** Long work that yields the share done, from 0 to 1, wherever it can pause. */
export type Steps<Result> = Generator<number, Result, void>;

export function finish<Result>(steps: Generator<unknown, Result, void>): Result {
  for (;;) {
    const step = steps.next();
    if (step.done) return step.value;
  }
}

const SLICE_MS = 6;

/** Runs the work in slices, so that the page keeps drawing. */
export async function finishGently<Result>(steps: Steps<Result>, progress?: (share: number) => void): Promise<Result> {
  for (let until = performance.now() + SLICE_MS; ;) {
    const step = steps.next();
    if (step.done) return step.value;
    if (performance.now() < until) continue;
    progress?.(step.value);
    await nextTask();
    until = performance.now() + SLICE_MS;
  }
}

/** Resolves after the events that are waiting. Timers would be held to 4 ms, or to a second in a hidden tab. */
export function nextTask(): Promise<void> {
  return new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.addEventListener('message', () => {
      port1.close();
      resolve();
    });
    port1.start();
    port2.postMessage(null);
  });
}

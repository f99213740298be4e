/** A moment of the start. It is also marked on the browser's timeline, under its name. */
function milestone(name: string) {
  let settle!: { resolve(): void; reject(error: unknown): void };
  const promise = new Promise<void>((resolve, reject) => {
    settle = { resolve, reject };
  });
  promise.catch(() => {});
  function reach(): void {
    performance.mark(name);
    settle.resolve();
  }
  return { promise, reach, fail: settle.reject };
}

/** The moments of a game's start, in their order. */
export class Milestones {
  readonly shown = milestone('gable:shown');
  readonly downloaded = milestone('gable:downloaded');
  readonly ready = milestone('gable:ready');

  /** Rejects those that have not been reached. */
  fail(reason: unknown): void {
    for (const { fail } of [this.shown, this.downloaded, this.ready]) fail(reason);
  }
}

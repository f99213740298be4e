export interface WatchdogOptions {
  /** Milliseconds of silence that count as a hang. */
  readonly patience: number;
  /** Asked before a silent worker is given up, since it may be waiting in a debugger. Aborted if it answers after all. */
  readonly confirm?: ((answered: AbortSignal) => Promise<void>) | undefined;
}

/** The checks that make up the patience. */
const CHECKS = 8;
/** A check counts for at least this much, so that a worker which is blocked and uses no processor is given up in the end. */
const LEAST_SHARE = 1 / 16;

/**
 * Tells a worker that hangs from one that is slow. It counts checks and not time, so a blocked main thread or a throttled
 * tab is not taken for a hang. Where processor time is known, a check counts only as far as the worker got to run.
 */
export class Watchdog {
  /** The worker has said why it will be silent. */
  excused = false;
  readonly #options: WatchdogOptions;
  readonly #processorTime: (() => number) | undefined;
  readonly #giveUp: () => void;
  readonly #timer: ReturnType<typeof setInterval>;
  #watching = false;
  #silentChecks = 0;
  #processorTimeAtCheck = 0;
  #asking: AbortController | undefined;

  constructor(options: WatchdogOptions, processorTime: (() => number) | undefined, giveUp: () => void) {
    this.#options = options;
    this.#processorTime = processorTime;
    this.#giveUp = giveUp;
    this.#timer = setInterval(() => this.#check(), options.patience / CHECKS);
  }

  /** An answer is due from now on. */
  watch(): void {
    this.#watching = true;
    this.#silentChecks = 0;
  }

  /** No answer is due, so silence means nothing. */
  rest(): void {
    this.#watching = false;
  }

  /** The worker has given a sign of life. */
  heard(): void {
    this.#silentChecks = 0;
    this.#asking?.abort();
    this.#asking = undefined;
  }

  stop(): void {
    clearInterval(this.#timer);
    this.#asking?.abort();
  }

  #check(): void {
    const share = this.#shareSinceLastCheck();
    if (!this.#watching || this.#asking || this.excused) return;
    this.#silentChecks += share;
    if (this.#silentChecks < CHECKS) return;

    const { confirm } = this.#options;
    if (!confirm) return this.#giveUp();
    this.#asking = new AbortController();
    const { signal } = this.#asking;
    void confirm(signal).then(() => {
      if (!signal.aborted) this.#giveUp();
    });
  }

  /** The share of the time between two checks in which the worker may have been running. */
  #shareSinceLastCheck(): number {
    if (!this.#processorTime) return 1;
    const now = this.#processorTime();
    const used = now - this.#processorTimeAtCheck;
    this.#processorTimeAtCheck = now;
    const share = used / (this.#options.patience / CHECKS);
    return Math.min(1, Math.max(LEAST_SHARE, share));
  }
}

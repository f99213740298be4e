import { type Endpoint, type Remote, wrap } from 'comlink';
import type { Row } from '../profile/timings.ts';
import type { Batch, Reply, Signal, WorkerApi } from './protocol.ts';

/** A browser's `Worker`, or something that behaves like one. */
export interface WorkerLike extends Endpoint {
  terminate(): void;
  /** Milliseconds of processor time that it has had at most, where the host can tell. A starved thread gets none. */
  processorTime?(): number;
}

/** The worker trapped, died or hung. */
export class WorkerLost extends Error {
  /** What it was running, where that is known. */
  readonly row: Row | undefined;

  constructor(message: string, row?: Row) {
    super(message);
    this.row = row;
  }
}

export interface WatchdogOptions {
  /** Milliseconds of silence that count as a hang. */
  readonly patience: number;
  /** Asked before a silent worker is given up, since it may be waiting in a debugger. Aborted if it answers after all. */
  readonly confirm?: ((answered: AbortSignal) => Promise<void>) | undefined;
}

const CHECKS = 8;

/** One worker, from its start to its end. Every call either is answered or rejects with `WorkerLost`. */
export class Connection {
  /** Calls sent before the worker has loaded would be lost. */
  readonly ready: Promise<void>;
  started = false;
  readonly #worker: WorkerLike;
  readonly #exchange: Remote<WorkerApi>['exchange'];
  readonly #watchdog: WatchdogOptions;
  #timer: ReturnType<typeof setInterval> | undefined;
  #lost: WorkerLost | undefined;
  #reject: ((error: WorkerLost) => void) | undefined;
  #running: Row | undefined;
  #silentChecks = 0;
  #asking: AbortController | undefined;

  constructor(worker: WorkerLike, watchdog: WatchdogOptions) {
    this.#worker = worker;
    this.#watchdog = watchdog;
    this.#exchange = wrap<WorkerApi>(worker).exchange;
    this.ready = new Promise((resolve, reject) => {
      this.#reject = reject;
      worker.addEventListener('message', (event) => {
        const signal = (event as MessageEvent<Partial<Signal> | undefined>).data;
        this.#silentChecks = 0;
        this.#asking?.abort();
        this.#asking = undefined;
        if (signal?.gable === 'running') this.#running = signal.row;
        else if (signal?.gable === 'fatal') this.#lose(signal.message!, signal.row);
        else if (signal?.gable === 'ready' && !this.#lost) {
          this.#reject = undefined;
          this.started = true;
          // Counting checks, not time, means that a blocked main thread or a throttled tab is not taken for a hang.
          this.#timer = setInterval(() => this.#check(), watchdog.patience / CHECKS);
          resolve();
        }
      });
    });
    this.ready.catch(() => {});
    worker.addEventListener('error', (event) => {
      event.preventDefault();
      this.#lose((event as ErrorEvent).message || 'its script could not be loaded', this.#running);
    });
  }

  exchange(batch: Batch): Promise<Reply> {
    return new Promise((resolve, reject) => {
      if (this.#lost) return reject(this.#lost);
      this.#reject = reject;
      this.#silentChecks = 0;
      this.#exchange(batch).then(
        (reply) => {
          this.#reject = undefined;
          resolve(reply);
        },
        (error: Error) => this.#lose(error.message, this.#running),
      );
    });
  }

  close(): void {
    this.#lose('it was closed');
  }

  #check(): void {
    if (!this.#reject || ++this.#silentChecks !== CHECKS) return;
    const { confirm, patience } = this.#watchdog;
    const giveUp = () => this.#lose(`it did not answer for ${patience / 1000} s`, this.#running);
    if (!confirm) return giveUp();
    const { signal } = (this.#asking = new AbortController());
    void confirm(signal).then(() => signal.aborted || giveUp());
  }

  #lose(cause: string, row?: Row): void {
    if (this.#lost) return;
    clearInterval(this.#timer);
    this.#asking?.abort();
    this.#worker.terminate();
    this.#reject?.((this.#lost = new WorkerLost(cause, row)));
    this.#lost ??= new WorkerLost(cause, row);
  }
}

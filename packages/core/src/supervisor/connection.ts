import { type Endpoint, type Remote, wrap } from 'comlink';
import type { Batch, Reply, Signal, WorkerApi } from '../exchange/protocol.ts';
import type { Row } from '../profile/timings.ts';
import { Watchdog, type WatchdogOptions } from './watchdog.ts';

/** A browser's `Worker`, or something that behaves like one. */
export interface WorkerLike extends Endpoint {
  /** Stops the worker at once. */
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

/**
 * What Comlink gets in the worker's place. Comlink keeps it for as long as our proxy lives, and the worker's listeners
 * keep that proxy, so a worker that has ended must be let go of here, or its whole world stays in memory.
 */
class Tether implements Endpoint {
  worker: WorkerLike | undefined;

  postMessage(message: unknown, transfer?: Transferable[]): void {
    this.worker?.postMessage(message, transfer);
  }

  addEventListener(type: string, listener: EventListenerOrEventListenerObject): void {
    this.worker?.addEventListener(type, listener);
  }

  removeEventListener(type: string, listener: EventListenerOrEventListenerObject): void {
    this.worker?.removeEventListener(type, listener);
  }
}

/** One worker, from its start to its end. Every call either is answered or rejects with `WorkerLost`. */
export class Connection {
  /** Calls sent before the worker has loaded would be lost. */
  readonly ready: Promise<void>;
  started = false;
  readonly #worker: WorkerLike;
  readonly #tether = new Tether();
  readonly #exchange: Remote<WorkerApi>['exchange'];
  readonly #watchdog: Watchdog;
  #lost: WorkerLost | undefined;
  /** Rejects whatever is being waited for: the worker's start, or a reply. */
  #reject: ((error: WorkerLost) => void) | undefined;
  #resolveReady: (() => void) | undefined;
  /** What the worker last said that it was running. */
  #running: Row | undefined;

  constructor(worker: WorkerLike, options: WatchdogOptions) {
    this.#worker = worker;
    this.#tether.worker = worker;
    this.#exchange = wrap<WorkerApi>(this.#tether).exchange;
    const giveUp = () => this.#lose(`it did not answer for ${options.patience / 1000} s`, this.#running);
    this.#watchdog = new Watchdog(options, worker.processorTime?.bind(worker), giveUp);
    this.ready = new Promise((resolve, reject) => {
      this.#resolveReady = resolve;
      this.#reject = reject;
    });
    this.ready.catch(() => {});
    worker.addEventListener('message', (event) => this.#hear((event as MessageEvent<Signal | undefined>).data));
    worker.addEventListener('error', (event) => {
      event.preventDefault();
      this.#lose((event as ErrorEvent).message || 'its script could not be loaded', this.#running);
    });
  }

  exchange(batch: Batch): Promise<Reply> {
    return new Promise((resolve, reject) => {
      if (this.#lost) return reject(this.#lost);
      this.#reject = reject;
      this.#watchdog.watch();
      this.#exchange(batch).then(
        (reply) => {
          this.#reject = undefined;
          this.#watchdog.rest();
          resolve(reply);
        },
        (error: Error) => this.#lose(error.message, this.#running),
      );
    });
  }

  close(): void {
    this.#lose('it was closed');
  }

  /** Any message is a sign of life, Comlink's own among them. */
  #hear(signal: Signal | undefined): void {
    if (this.#lost) return;
    this.#watchdog.heard();
    if (signal?.gable === 'blocked') this.#watchdog.excused = true;
    if (signal?.gable === 'unblocked') this.#watchdog.excused = false;
    if (signal?.gable === 'running') this.#running = signal.row;
    if (signal?.gable === 'fatal') this.#lose(signal.message, signal.row);
    if (signal?.gable !== 'ready') return;
    this.#reject = undefined;
    this.started = true;
    this.#resolveReady?.();
  }

  #lose(cause: string, row?: Row): void {
    if (this.#lost) return;
    this.#lost = new WorkerLost(cause, row);
    this.#watchdog.stop();
    this.#worker.terminate();
    this.#tether.worker = undefined;
    this.#reject?.(this.#lost);
  }
}

/** `#parser` in a page. Files are read by a worker of their own, so that no frame waits for one. */
import { GableError } from '@gable/core';
import { type Remote, proxy, wrap } from 'comlink';
import type { Loaded } from '../loaded.ts';
import type { ReadLinked } from './file.ts';
import type { Parse } from './thread.ts';

/** Milliseconds without work after which the worker is ended, which frees its decoders' memory. */
const IDLE_TIME = 10_000;

interface Thread {
  readonly worker: Worker;
  readonly parse: Remote<Parse>;
  /** Rejects if the worker fails, since its calls would then never be answered. */
  readonly failure: Promise<never>;
}

export class Parser {
  #thread: Thread | undefined;
  #pending = 0;
  #idleTimer: ReturnType<typeof setTimeout> | undefined;

  /** The worker's script is fetched while the bytes are still on their way. */
  async parse(bytes: Promise<Uint8Array>, read: ReadLinked, without: readonly string[]): Promise<Loaded> {
    clearTimeout(this.#idleTimer);
    this.#thread ??= this.#start();
    const { parse, failure } = this.#thread;
    this.#pending++;
    try {
      return await Promise.race([bytes.then((file) => parse(file, proxy(read), without)), failure]);
    } finally {
      this.#pending--;
      if (this.#pending === 0 && this.#thread) this.#idleTimer = setTimeout(() => this.stop(), IDLE_TIME);
    }
  }

  /** Ends the worker. One that is still reading finishes first, so that every call is answered. */
  stop(): void {
    if (this.#pending === 0) this.#end();
  }

  #end(): void {
    clearTimeout(this.#idleTimer);
    this.#thread?.worker.terminate();
    this.#thread = undefined;
  }

  #start(): Thread {
    const worker = new Worker(new URL('./thread.js', import.meta.url), { type: 'module', name: 'models' });
    const failure = new Promise<never>((_, reject) => {
      worker.addEventListener('error', ({ message }) => {
        this.#end();
        reject(new GableError(`The worker that reads models failed: ${message || 'its script cannot be loaded'}.`));
      });
    });
    return { worker, parse: wrap<Parse>(worker), failure };
  }
}

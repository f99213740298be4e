import { Cancelled, GableError } from '../errors.ts';
import { Connection, type WatchdogOptions, type WorkerLike, WorkerLost } from './connection.ts';
import { Outbox } from './outbox.ts';
import type { Batch, Message, Reply } from './protocol.ts';

export interface LinkDelegate {
  connect(): WorkerLike;
  readonly watchdog: WatchdogOptions;
  /** The world as last acknowledged, or nothing before the first reply. */
  checkpoint(): Batch['start'];
  receive(batch: Batch, reply: Reply, roundTrip: number): void;
  /** The worker is about to be replaced. */
  lost(error: WorkerLost): void;
  /** No worker can be kept running. */
  dead(error: GableError): void;
}

export type Work = Pick<Batch, 'ticks' | 'finishJobs' | 'hash'>;

const MOST_LOSSES = 5;
const LOSS_WINDOW_MS = 60_000;

/** The exchange, seen from the main thread: one batch in flight at most, and a new worker when the old one is lost. */
export class Link {
  readonly outbox = new Outbox();
  /** Settles when the batch in flight has been answered. */
  flying: Promise<void> | undefined;
  /** Why there will be no more replies. */
  ended: GableError | undefined;
  readonly #delegate: LinkDelegate;
  #connection: Connection;
  #everReady = false;
  #losses: number[] = [];
  /** Batches that were cut off by a later start, and so go first. */
  readonly #queued: Batch[] = [];
  #start: Batch['start'];
  /** Until there is a first world, what is posted waits for it. */
  #begun = false;

  constructor(delegate: LinkDelegate) {
    this.#delegate = delegate;
    this.#connection = new Connection(delegate.connect(), delegate.watchdog);
  }

  get hasMail(): boolean {
    return this.#begun && (this.outbox.size > 0 || this.#queued.length > 0 || this.#start !== undefined);
  }

  /** Whether the next batch is one that was queued earlier, and so takes no ticks. */
  get backedUp(): boolean {
    return this.#queued.length > 0;
  }

  post(message: Message): void {
    if (this.ended) return;
    this.outbox.push(message);
  }

  /** Replaces the world. What was posted before goes to the old one. */
  restart(start: NonNullable<Batch['start']>): void {
    if (this.#begun && (this.#start || this.outbox.size > 0)) this.#queued.push(this.#take({ ticks: 0 }));
    this.#begun = true;
    this.#start = start;
  }

  /** Sends what is waiting. Call it only while nothing is `flying`. */
  send(work: Work): void {
    if (this.ended) return;
    this.flying = this.#deliver(this.#queued.shift() ?? this.#take(work)).finally(() => (this.flying = undefined));
  }

  /** Swaps the worker for a new one between two batches, as after a change to its code. */
  async reconnect(): Promise<void> {
    while (this.flying) await this.flying;
    this.#connection.close();
    this.#connection = new Connection(this.#delegate.connect(), this.#delegate.watchdog);
    const start = this.#delegate.checkpoint();
    if (start) this.#queued.unshift({ start, messages: [], ticks: 0 });
  }

  close(): void {
    this.ended ??= new Cancelled('The game has been disposed of.');
    this.#connection.close();
  }

  #take(work: Work): Batch {
    const start = this.#start;
    this.#start = undefined;
    return { ...(start && { start }), messages: this.outbox.take(), ...work };
  }

  async #deliver(batch: Batch): Promise<void> {
    for (let retry = false; !this.ended; retry = true) {
      try {
        await this.#connection.ready;
        this.#everReady = true;
        const start = retry && this.#delegate.checkpoint();
        if (start && !batch.start) await this.#exchange({ start, messages: [], ticks: 0 });
        // Whoever was blamed meanwhile is off, also for a batch that was made before.
        if (retry && batch.start) batch = { ...batch, start: { ...batch.start, active: this.#stillOn(batch.start.active) } };
        return await this.#exchange(batch);
      } catch (error) {
        if (this.ended) return;
        if (!(error instanceof WorkerLost)) throw error;
        this.#replace(error);
      }
    }
  }

  readonly #blamed = new Set<string>();
  #stillOn = (active: readonly string[]) => active.filter((id) => !this.#blamed.has(id));

  async #exchange(batch: Batch): Promise<void> {
    const sent = performance.now();
    // For a while after a loss, so that a second hang names its culprit.
    const announce = sent - (this.#losses.at(-1) ?? -Infinity) < LOSS_WINDOW_MS;
    const reply = await this.#connection.exchange(announce ? { ...batch, announce } : batch);
    if (!this.ended) this.#delegate.receive(batch, reply, performance.now() - sent);
    this.#blamed.clear();
  }

  #replace(error: WorkerLost): void {
    const now = performance.now();
    this.#losses = [...this.#losses.filter((time) => now - time < LOSS_WINDOW_MS), now];
    if (this.#everReady && this.#losses.length < MOST_LOSSES) {
      if (error.row) this.#blamed.add(error.row.plugin);
      this.#delegate.lost(error);
      this.#connection = new Connection(this.#delegate.connect(), this.#delegate.watchdog);
      return;
    }
    this.ended = new GableError(
      this.#everReady
        ? `The simulation has stopped after crashing ${MOST_LOSSES} times (${error.message}). The map can still be saved.`
        : `The simulation's worker could not start: ${error.message}.`,
    );
    this.#delegate.dead(this.ended);
  }
}

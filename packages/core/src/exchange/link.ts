import { Cancelled, GableError } from '../errors.ts';
import { Connection, type WatchdogOptions, type WorkerLike, WorkerLost } from './connection.ts';
import { Outbox } from './outbox.ts';
import { type Batch, GENERATING, type Message, type Reply } from './protocol.ts';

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

export type Work = Pick<Batch, 'ticks' | 'finishJobs' | 'hash' | 'unwatched'>;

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
  /** The latest value of each input, as far as the worker has acknowledged. */
  readonly #standing = new Map<string, Message>();
  readonly #blamed = new Set<string>();
  #start: Batch['start'];
  /** Until there is a first world, what is posted waits for it. */
  #begun = false;
  /** A generator runs whether or not its plugin is on, so one that hangs must be stopped by itself. */
  #hungGenerator = false;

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
    this.#hungGenerator = false;
    this.#start = start;
  }

  /** Sends what is waiting. Call it only while nothing is `flying`. */
  send(work: Work): void {
    if (this.ended) return;
    this.flying = this.#deliver(this.#queued.shift() ?? this.#take(work)).finally(this.#land);
  }

  /** Swaps the worker for a new one between two batches, as after a change to its code. */
  async reconnect(): Promise<void> {
    while (this.flying) await this.flying;
    this.#connection.close();
    this.#connection = new Connection(this.#delegate.connect(), this.#delegate.watchdog);
    const revival = this.#revival();
    if (revival) this.#queued.unshift(revival);
  }

  close(): void {
    this.ended ??= new Cancelled('The game has been disposed of.');
    this.#connection.close();
  }

  readonly #land = () => (this.flying = undefined);

  #take({ ticks, finishJobs, hash, unwatched }: Work): Batch {
    const batch: { -readonly [Key in keyof Batch]: Batch[Key] } = { messages: this.outbox.take(), ticks };
    if (this.#start) batch.start = this.#start;
    if (finishJobs) batch.finishJobs = true;
    if (hash) batch.hash = true;
    if (unwatched) batch.unwatched = true;
    this.#start = undefined;
    return batch;
  }

  async #deliver(batch: Batch): Promise<void> {
    for (let retry = false; !this.ended; retry = true) {
      try {
        if (!this.#connection.started) await this.#connection.ready;
        this.#everReady = true;
        const revival = retry && !batch.start && this.#revival();
        if (revival) await this.#exchange(revival);
        // Whoever was blamed meanwhile is off, also for a batch that was made before.
        if (retry && batch.start)
          batch = { ...batch, start: { ...batch.start, active: this.#stillOn(batch.start.active) } };
        return await this.#exchange(batch);
      } catch (error) {
        if (this.ended) return;
        if (!(error instanceof WorkerLost)) throw error;
        this.#replace(error);
      }
    }
  }

  /** What brings a new worker to where the last one had got. */
  #revival(): Batch | undefined {
    const start = this.#delegate.checkpoint();
    return start && { start, messages: [...this.#standing.values()], ticks: 0 };
  }

  #remember({ start, messages }: Batch): void {
    if (start) this.#standing.clear();
    for (const message of messages) {
      if (message.kind === 'input') this.#standing.set(`input ${message.plugin}.${message.port}`, message);
      else if (message.kind === 'vector') this.#standing.set(`vector ${message.name}`, message);
      else if (message.kind === 'button') this.#standing.set(`button ${message.name}`, { ...message, already: true });
      else if (message.kind === 'switch' && !message.on) {
        for (const key of this.#standing.keys())
          if (key.startsWith(`input ${message.plugin}.`)) this.#standing.delete(key);
      }
    }
  }
  #stillOn = (active: readonly string[]) => active.filter((id) => !this.#blamed.has(id));

  async #exchange(batch: Batch): Promise<void> {
    if (batch.start && this.#hungGenerator) Object.assign(batch.start, { hungGenerator: true });
    const sent = performance.now();
    // For a while after a loss, so that a second hang names its culprit.
    const announce = sent - (this.#losses.at(-1) ?? -Infinity) < LOSS_WINDOW_MS;
    const reply = await this.#connection.exchange(announce ? { ...batch, announce } : batch);
    this.#remember(batch);
    if (!this.ended) this.#delegate.receive(batch, reply, performance.now() - sent);
    if (this.#blamed.size > 0) this.#blamed.clear();
  }

  #replace(error: WorkerLost): void {
    const now = performance.now();
    this.#losses = [...this.#losses.filter((time) => now - time < LOSS_WINDOW_MS), now];
    if (this.#everReady && this.#losses.length < MOST_LOSSES) {
      if (error.row) this.#blamed.add(error.row.plugin);
      this.#hungGenerator ||= error.row?.label === GENERATING;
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

import { Cancelled, GableError } from '../errors.ts';
import { type Batch, GENERATING, type Message, type Reply, type WorkerStart } from '../exchange/protocol.ts';
import { withoutLevels } from '../map/map.ts';
import { Connection, type WorkerLike, WorkerLost } from './connection.ts';
import { HeldInput } from './held-input.ts';
import { Outbox } from './outbox.ts';
import type { WatchdogOptions } from './watchdog.ts';

/** A world for the worker to start. */
export interface Restart {
  readonly start: WorkerStart;
  /**
   * The players of this world: the live ones, or a recording's. The link tells the worker what they hold, and keeps
   * that up to date from then on. Without it, the players stay the same.
   */
  readonly held?: HeldInput;
  /** Called with the start as it was sent, once the worker has taken it and before its reply is received. */
  begun(sent: WorkerStart): void;
}

export interface LinkDelegate {
  connect(): WorkerLike;
  readonly watchdog: WatchdogOptions;
  /** What brings a new worker to the world as last acknowledged, or nothing before the first reply. */
  revival(): Restart | undefined;
  receive(batch: Batch, reply: Reply, roundTrip: number): void;
  /** The worker is about to be replaced. Returns the plugin that has been stopped for it, if one has. */
  lost(error: WorkerLost): string | undefined;
  /** No worker can be kept running. */
  dead(error: GableError): void;
}

export type Work = Omit<Batch, 'start' | 'messages' | 'announce'>;

/** A batch before it is sent. Held input is added to a restart only then, when all earlier batches have been answered. */
interface Parcel {
  readonly restart: Restart | undefined;
  readonly messages: readonly Message[];
  readonly work: Work;
}

const MOST_LOSSES = 5;
const LOSS_WINDOW_MS = 60_000;
const NO_WORK: Work = { ticks: 0 };

/** The supervisor's side of the exchange: one batch in flight at most, and a new worker when the old one is lost. */
export class Link {
  /** Settles when the batch in flight has been answered. */
  flying: Promise<void> | undefined;
  /** Why there will be no more replies. */
  ended: GableError | undefined;
  readonly #delegate: LinkDelegate;
  readonly #outbox = new Outbox();
  /** Parcels that were cut off by a later restart, and so go first. */
  readonly #queued: Parcel[] = [];
  /** The plugins that were stopped for losing a worker, until a batch has been answered. */
  readonly #blamed = new Set<string>();
  /** The one that the last restart named, as far as the worker has acknowledged. */
  #held = new HeldInput();
  #connection: Connection;
  #everReady = false;
  #losses: number[] = [];
  #restart: Restart | undefined;
  /** Until there is a first world, what is posted waits for it. */
  #hasWorld = false;
  /** A generator runs whether or not its plugin is on, so one that hangs must be stopped by itself. */
  #hungGenerator = false;

  constructor(delegate: LinkDelegate) {
    this.#delegate = delegate;
    this.#connection = this.#connect();
  }

  get hasMail(): boolean {
    return this.#hasWorld && (this.#outbox.size > 0 || this.#queued.length > 0 || this.#restart !== undefined);
  }

  /** Whether the next batch is one that was queued earlier, and so takes no ticks. */
  get backedUp(): boolean {
    return this.#queued.length > 0;
  }

  post(message: Message): void {
    if (!this.ended) this.#outbox.push(message);
  }

  /** Replaces the world. What was posted before goes to the old one, which also does the `lastWork` if there is any. */
  restart(restart: Restart, lastWork?: Work): void {
    const isUnfinished = this.#restart || this.#outbox.size > 0 || lastWork;
    if (this.#hasWorld && isUnfinished) this.#queued.push(this.#take(lastWork ?? NO_WORK));
    this.#hasWorld = true;
    this.#hungGenerator = false;
    this.#restart = restart;
  }

  /**
   * What has been posted since the restart goes with it, and what follows goes in a later batch. The reply to a start
   * counts as the world's setup, so a player's edit in the same batch would not count as a change.
   */
  endSetup(): void {
    if (this.#restart) this.#queued.push(this.#take(NO_WORK));
  }

  /** Sends what is waiting. Call it only while nothing is `flying`. */
  send(work: Work): void {
    if (this.ended) return;
    const parcel = this.#queued.shift() ?? this.#take(work);
    this.flying = this.#deliver(parcel).finally(this.#land);
  }

  /** Swaps the worker for a new one between two batches, as after a change to its code. */
  async reconnect(): Promise<void> {
    while (this.flying) await this.flying;
    if (this.ended) return;
    this.#connection.close();
    this.#connection = this.#connect();
    const revival = this.#revival();
    if (revival) this.#queued.unshift(revival);
  }

  close(): void {
    this.ended ??= new Cancelled('The game has been disposed of.');
    this.#connection.close();
  }

  readonly #land = (): void => {
    this.flying = undefined;
  };

  #connect(): Connection {
    return new Connection(this.#delegate.connect(), this.#delegate.watchdog);
  }

  #take(work: Work): Parcel {
    const restart = this.#restart;
    this.#restart = undefined;
    return { restart, messages: this.#outbox.take(), work };
  }

  #revival(): Parcel | undefined {
    const restart = this.#delegate.revival();
    return restart && { restart, messages: [], work: NO_WORK };
  }

  async #deliver(parcel: Parcel): Promise<void> {
    for (let retry = false; !this.ended; retry = true) {
      try {
        if (!this.#connection.started) await this.#connection.ready;
        this.#everReady = true;
        const revival = retry && !parcel.restart && this.#revival();
        if (revival) await this.#exchange(revival);
        return await this.#exchange(parcel);
      } catch (error) {
        if (this.ended) return;
        if (!(error instanceof WorkerLost)) throw error;
        this.#replace(error);
      }
    }
  }

  async #exchange(parcel: Parcel): Promise<void> {
    const batch = this.#batchOf(parcel);
    const sent = performance.now();
    // For a while after a loss, so that a second hang names its culprit.
    const announce = sent - (this.#losses.at(-1) ?? -Infinity) < LOSS_WINDOW_MS;
    const reply = await this.#connection.exchange(announce ? { ...batch, announce } : batch);
    if (this.ended) return;

    this.#held = parcel.restart?.held ?? this.#held;
    for (const message of parcel.messages) this.#held.remember(message);
    if (this.#blamed.size > 0) this.#blamed.clear();
    if (batch.start) parcel.restart!.begun(batch.start);
    this.#delegate.receive(batch, reply, performance.now() - sent);
  }

  #batchOf({ restart, messages, work }: Parcel): Batch {
    if (!restart) return { messages, ...work };
    const held = restart.held ?? this.#held;
    const start = {
      ...restart.start,
      map: withoutLevels(restart.start.map),
      // Whoever was blamed meanwhile is off, also for a start that was made before.
      active: restart.start.active.filter((id) => !this.#blamed.has(id)),
      guests: held.guests,
      hungGenerator: this.#hungGenerator,
    };
    return { start, messages: [...held.messages, ...messages], ...work };
  }

  #replace(error: WorkerLost): void {
    const now = performance.now();
    this.#losses = [...this.#losses.filter((time) => now - time < LOSS_WINDOW_MS), now];
    if (this.#everReady && this.#losses.length < MOST_LOSSES) {
      if (error.row?.label === GENERATING) this.#hungGenerator = true;
      const stopped = this.#delegate.lost(error);
      if (stopped !== undefined) this.#blamed.add(stopped);
      this.#connection = this.#connect();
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

import { type Fault, GableError, type GableMap, check, messageOf } from '@gable/core';
import { type Reply, Supervisor, type SupervisorOptions, type SupervisorOwner, defaultsOf } from '@gable/core/host';
import type { Ending } from '../api.ts';
import net from '../contract.ts';
import { Feed } from '../feed/feed.ts';
import { type Channel, type ChannelListener, TICKS_A_PACKET } from '../protocol.ts';
import { Allowance, type Rate } from './allowance.ts';
import { Chat } from './chat.ts';
import { Door } from './door.ts';
import { Figures } from './figures.ts';
import { Guard } from './guard.ts';
import { type WorldLimits, checkLimits, quotasOf } from './limits.ts';
import { Line } from './line.ts';
import { Metronome } from './metronome.ts';
import { Orders, serverWorld } from './orders.ts';
import { Reception, type ReceptionParts } from './reception.ts';
import type { Visitor, WorldRecord } from './record.ts';
import { Rounds } from './rounds.ts';
import { Seats } from './seats.ts';
import { Stillness } from './stillness.ts';
import { cleanName } from './text.ts';

/** A game as a server runs it: its plugins in running order, with `physics` first, and how to start its worker. */
export type ServerGame = SupervisorOptions;

export interface HostedWorldOptions {
  readonly game: ServerGame;
  readonly map: GableMap;
  readonly record: WorldRecord;
  readonly limits?: Partial<WorldLimits> | undefined;
  /** Resolves once all that is in the checkpoint, and the record, are in the store. */
  flush?(): Promise<void>;
  recordChanged?(record: WorldRecord): void;
  /** The last player has left, and no place is being kept. */
  emptied?(): void;
  /** No worker can be kept running. The players have been put out, and the checkpoint can still be read. */
  ended?(error: GableError): void;
  /** A plugin has been stopped. It is also logged. */
  failed?(fault: Fault): void;
  log?(text: string): void;
}

/** Players can cause lines of the log, so those are limited. */
const LOG_RATE: Rate = { perSecond: 1, burst: 50 };
const LONGEST_LOG_LINE = 1000;
const DEAF: ChannelListener = { received() {}, closed() {} };

/** One world on a server: its simulation, and the players in it. It knows nothing of sockets or of stores. */
export class HostedWorld {
  readonly supervisor: Supervisor;
  readonly #options: Omit<HostedWorldOptions, 'map'>;
  readonly #limits: WorldLimits;
  readonly #metronome = new Metronome();
  readonly #stillness = new Stillness();
  readonly #logLines = new Allowance(this.#metronome.now);
  readonly #door: Door;
  readonly #feed: Feed;
  readonly #figures: Figures;
  readonly #seats: Seats;
  readonly #rounds: Rounds;
  readonly #reception: ReceptionParts;
  /** Why nobody is let in any more. */
  #ending: Ending | undefined;
  #closing: Promise<void> | undefined;
  #isWaking = false;

  /** Resolves once the worker has the world. It rejects if the map cannot be opened, or the worker cannot start. */
  static async open({ map, ...options }: HostedWorldOptions): Promise<HostedWorld> {
    const world = new HostedWorld(options);
    try {
      world.supervisor.open(map, serverWorld(false));
      await world.supervisor.pacer.settle();
    } catch (error) {
      world.supervisor.dispose();
      throw error;
    }
    world.#figures.restart();
    return world;
  }

  private constructor(options: Omit<HostedWorldOptions, 'map'>) {
    const limits = checkLimits(options.limits);
    const { now } = this.#metronome;
    const supervisor = new Supervisor(options.game, this.#asOwner());
    const { contracts } = supervisor;
    const ids = new Set(contracts.map(({ id }) => id));
    const range = () => (ids.has(net.id) ? supervisor.optionsOf(net.id) : defaultsOf(net.options)).range as number;
    const feed = new Feed(contracts, range, this.#logSparingly);
    const door = new Door(options.record, now, (record) => options.recordChanged?.(record));
    const figures = new Figures(supervisor.profile, () => feed.takeBytesByPlugin(), now);
    const chat = new Chat();
    const log = this.#logSparingly;
    const wake = this.#wake;
    const seats = new Seats({
      supervisor,
      guard: new Guard(contracts),
      quotas: quotasOf(limits),
      door,
      limits,
      now,
      log,
      answered: wake,
      sent: (bytes) => figures.noteOut(net.id, bytes),
      changed: () => this.#membersChanged(),
      emptied: () => this.#emptied(),
    });
    const rounds = new Rounds({ supervisor, seats, door, feed, chat, figures, stillness: this.#stillness, now, log });
    const flush = async () => options.flush?.();
    const orders = new Orders({ supervisor, seats, rounds, chat, figures, flush, wake });

    this.supervisor = supervisor;
    this.#options = options;
    this.#limits = limits;
    this.#door = door;
    this.#feed = feed;
    this.#figures = figures;
    this.#seats = seats;
    this.#rounds = rounds;
    this.#reception = { seats, orders, figures, wake, isPlugin: (id) => ids.has(id) };
  }

  get record(): WorldRecord {
    return this.#door.record;
  }

  /** The number of players, with those whose place is being kept. */
  get population(): number {
    return this.#seats.all.length;
  }

  /** Why `admit` would turn this visitor away now, if it would. */
  refusalOf(visitor: Visitor): Ending | undefined {
    return this.#ending ?? this.#seats.refusalOf(visitor);
  }

  /**
   * Lets a visitor in, or closes the channel with the reason why not. Their welcome follows with the next round. Tell
   * the result of what arrives. `closed` with no ending is leaving, and with one their place is kept for a while.
   */
  admit(visitor: Visitor, channel: Channel): ChannelListener {
    const refusal = this.refusalOf(visitor);
    if (refusal) {
      channel.close(refusal);
      return DEAF;
    }
    if (!this.#seats.anyConnected) this.#figures.restart();
    const seat = this.#seats.admit(visitor, new Line(channel, this.#limits.buffered));
    this.#metronome.wake();
    return new Reception(seat, this.#reception);
  }

  /** Follows real time from now on. Time stands still while nobody is connected. */
  run(): void {
    this.#metronome.run(this.#beat, () => this.population > 0);
  }

  /** Runs that many ticks, in place of `run`. With 0, it takes the steps that need no tick, and sends snapshots. */
  async step(ticks: number): Promise<void> {
    check.integer('The number of ticks', ticks, 0, 10_000_000);
    const metronome = this.#metronome;
    if (metronome.isReal) throw new GableError('A world that runs in real time cannot be stepped.');
    if (ticks === 0) return this.#rounds.run(0);
    let left = ticks;
    while (left > 0) {
      const untilPacket = TICKS_A_PACKET - (metronome.now() % TICKS_A_PACKET);
      const now = Math.min(left, untilPacket);
      left -= now;
      metronome.step(now);
      await this.#rounds.run(now, now === untilPacket);
    }
  }

  /** Resolves when the checkpoint has everything. After the simulation has ended, it has all that there is. */
  async gather(): Promise<void> {
    const { pacer } = this.supervisor;
    try {
      await pacer.exclusively(() => pacer.gather());
    } catch (error) {
      if (!this.supervisor.ended) throw error;
    }
  }

  /** Puts the players out, gathers their leaving, and ends the worker. The checkpoint can still be read. */
  close(ending: Ending): Promise<void> {
    this.#shut(ending);
    this.#closing ??= this.gather().finally(() => this.supervisor.dispose());
    return this.#closing;
  }

  #shut(ending: Ending): void {
    this.#ending ??= ending;
    this.#metronome.stop();
    for (const seat of this.#seats.all) this.#seats.unseat(seat, ending);
  }

  readonly #beat = async (ticks: number): Promise<void> => {
    if (this.#seats.anyConnected) await this.#rounds.run(ticks).catch(this.#roundFailed);
    else this.#seats.expire();
  };

  /** Sees to a round with no tick, unless the clock is about to bring one anyway. */
  readonly #wake = (): void => {
    const isComing = this.#isWaking || (this.#metronome.isReal && this.#seats.anyConnected);
    if (isComing || this.#ending) return;
    this.#isWaking = true;
    const round = async () => {
      this.#isWaking = false;
      await this.#rounds.advance(0);
      this.#rounds.tell();
    };
    this.supervisor.pacer.exclusively(round).catch(this.#roundFailed);
  };

  readonly #roundFailed = (error: unknown): void => {
    if (!this.supervisor.ended) this.#logSparingly(`A round failed: ${messageOf(error)}`);
  };

  readonly #logSparingly = (text: string): void => {
    if (this.#logLines.take(LOG_RATE))
      this.#options.log?.(cleanName(text.slice(0, 2 * LONGEST_LOG_LINE), LONGEST_LOG_LINE));
  };

  #membersChanged(): void {
    this.#rounds.membersChanged = true;
    this.#wake();
  }

  #emptied(): void {
    if (!this.#ending) this.#options.emptied?.();
  }

  #asOwner(): SupervisorOwner {
    const rulesChanged = () => {
      this.#rounds.rulesChanged = true;
    };
    return {
      // Mail waits for the next round, and so costs no exchange of its own.
      expectsFrames: () => true,
      began: () => this.#began(),
      received: (reply) => this.#received(reply),
      optionsChanged: rulesChanged,
      switched: (plugin, on) => {
        if (!on) this.#feed.stopped(plugin);
        rulesChanged();
      },
      failed: (fault, text) => {
        this.#options.failed?.(fault);
        this.#options.log?.(`${text}\n${fault.stack}`.trim());
        this.#seats.broadcast({ kind: 'notice', text, level: 'error' });
        rulesChanged();
      },
      notify: (text, level) => {
        this.#logSparingly(text);
        this.#seats.broadcast({ kind: 'notice', text, level });
      },
      warn: this.#logSparingly,
      ended: (error) => {
        this.#shut({ code: 'failed', text: error.message });
        this.#options.ended?.(error);
      },
    };
  }

  #began(): void {
    for (const seat of this.#seats.all) seat.interrupt('again');
    this.#feed.began(this.supervisor.worlds.checkpoint.snapshot(true));
    this.#stillness.began();
  }

  #received(reply: Reply): void {
    this.#feed.received(reply);
    this.#stillness.received(reply);
    for (const output of reply.outputs ?? []) {
      if (output.kind !== 'warning' || output.sender === undefined) continue;
      const seat = this.#seats.get(output.sender);
      if (seat) this.#seats.refuse(seat, output.text);
    }
  }
}

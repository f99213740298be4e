import { Cancelled, type GableError } from '../errors.ts';
import type { Batch, Message, Output, Reply } from '../exchange/protocol.ts';
import { type GableMap, emptyMap } from '../map/map.ts';
import type { Configured, Contract } from '../plugin/contract.ts';
import type { Fault } from '../plugin/host.ts';
import type { Values } from '../plugin/options.ts';
import { type Budgets, DEFAULT_BUDGETS, Profile } from '../profile/profile.ts';
import { Timings } from '../profile/timings.ts';
import { Clock } from './clock.ts';
import type { WorkerLike, WorkerLost } from './connection.ts';
import { Guests } from './guests.ts';
import { HeldInput } from './held-input.ts';
import { Link } from './link.ts';
import { OptionLayers } from './options.ts';
import type { SupervisorOwner } from './owner.ts';
import { Pacer } from './pacer.ts';
import { playable } from './playable.ts';
import type { BuildInfo } from './recording-file.ts';
import { Recordings } from './recordings.ts';
import { type PendingRequest, Requests } from './requests.ts';
import { type StartKind, Starts } from './starts.ts';
import { Switches } from './switches.ts';
import { WorkerProfile } from './worker-profile.ts';
import { type World, Worlds, newWorld } from './worlds.ts';

/** What a simulation is kept alive with. */
export interface SupervisorOptions {
  /** In running order, with the engine's own among them. */
  readonly plugins: readonly Configured[];
  /** Starts a worker that runs the same plugins' worker halves. */
  readonly connect: () => WorkerLike;
  /** The budgets that differ from the defaults, in milliseconds. */
  readonly budgets?: Partial<Budgets> | undefined;
  /** Milliseconds of silence after which the worker is taken to hang. 3,000 by default. */
  readonly watchdog?: number | undefined;
  /** Tells recordings of this build from those of others. */
  readonly build?: BuildInfo | undefined;
}

const DEFAULT_PATIENCE = 3000;
const UNKNOWN_BUILD: BuildInfo = { id: 'unknown', rapier: 'default' };
const NO_OUTPUTS: readonly Output[] = [];

/** Keeps one simulation alive. It knows nothing of a page, so a page, a test and a server can each own any number. */
export class Supervisor {
  /** Sends a message with the next batch. */
  readonly post = (message: Message): void => {
    if (!this.recordings.intercept(message)) this.#link.post(message);
    this.pacer.wake();
  };
  readonly timings = new Timings();
  readonly clock = new Clock();
  readonly requests = new Requests(this.post);
  readonly guests = new Guests(this.post);
  readonly contracts: readonly Contract[];
  readonly profile: Profile;
  readonly switches: Switches;
  readonly worlds: Worlds;
  readonly pacer: Pacer;
  readonly recordings: Recordings;
  readonly #owner: SupervisorOwner;
  readonly #options: OptionLayers;
  readonly #starts: Starts;
  readonly #link: Link;
  readonly #workerProfile: WorkerProfile;
  /** What the live players hold. The link keeps it up to date, except while a replay's players have their turn. */
  readonly #held = new HeldInput();
  readonly #receiveRow = this.timings.row('exchange', 'receive');
  /** The next reply is the first of another world. */
  #opening = false;

  /** It starts the worker at once. The worker has no world until `open` is called. */
  constructor({ plugins, connect, budgets, watchdog, build }: SupervisorOptions, owner: SupervisorOwner = {}) {
    const { timings, clock, requests } = this;
    const contracts = plugins.map(({ contract }) => contract);
    const worlds = new Worlds(contracts.flatMap(({ components }) => components));
    this.#owner = owner;
    this.contracts = contracts;
    this.worlds = worlds;
    this.profile = new Profile({ ...DEFAULT_BUDGETS, ...budgets }, timings.counters);
    this.#workerProfile = new WorkerProfile(this.profile, timings);
    this.#options = new OptionLayers(plugins);
    this.switches = new Switches(contracts, (id, on) => this.#switched(id, on));
    this.#starts = new Starts({
      contracts,
      worlds,
      options: this.#options,
      switches: this.switches,
      jobBudget: this.profile.budgets.jobs,
      closing: () => owner.closing?.(),
      began: (kind, because) => this.#began(kind, because),
    });
    this.#link = new Link({
      connect: () => {
        this.#workerProfile.forgetRows();
        return connect();
      },
      watchdog: { patience: watchdog ?? DEFAULT_PATIENCE, confirm: owner.confirmHang },
      revival: () => (worlds.started ? this.#starts.sameWorld('the worker was replaced') : undefined),
      receive: (batch, reply, roundTrip) => this.#receive(batch, reply, roundTrip),
      lost: (error) => this.#lost(error),
      dead: (error) => this.#dead(error),
    });
    this.pacer = new Pacer({
      link: this.#link,
      clock,
      requests,
      timings,
      hasStarted: () => worlds.started,
      isHashing: () => this.recordings.wantsHashes,
      expectsFrames: () => owner.expectsFrames?.() ?? false,
    });
    this.recordings = new Recordings({
      build: build ?? UNKNOWN_BUILD,
      contracts,
      worlds,
      clock,
      requests,
      switches: this.switches,
      link: this.#link,
      pacer: this.pacer,
      starts: this.#starts,
      profile: this.profile,
      held: this.#held,
      options: this.#options,
      announceOptions: () => this.#announceOptions(),
      notify: (text, level) => owner.notify?.(text, level),
    });
  }

  /** Why the simulation has stopped for good, if it has. */
  get ended(): GableError | undefined {
    return this.#link.ended;
  }

  /**
   * Replaces the world with the next batch. A map that is refused leaves everything as it was. What `setUp` sends to
   * the new world does not count as a change to it.
   */
  open(given: GableMap = emptyMap(), world: World = newWorld(), setUp?: () => void): void {
    const map = playable('the map', given, this.contracts);
    // In this order, what the owner lets go of now counts for the live players, and not for a replay's.
    this.#owner.leaving?.();
    this.recordings.endReplay();
    for (const problem of this.#options.open(map.options)) {
      this.#owner.notify?.(`The map sets an option that is left out. ${problem}`, 'warning');
    }
    const restart = this.#starts.otherMap(this.#starts.of(map), this.#held, world);
    // The old world may be saved as it closes, so the worker must find what was changed in place.
    this.#link.restart(restart, { ticks: 0, thorough: true });
    this.#announceOptions();
    setUp?.();
    this.#link.endSetup();
    this.pacer.wake();
  }

  /**
   * Stops time until `prepare` has resolved, and then gives its result the world with every change so far. No batch
   * goes between that snapshot and the opening of the next level, so nothing happens twice or is lost.
   */
  travel(prepare: () => Promise<(left: GableMap, world: World) => void>): Promise<void> {
    const { worlds, pacer } = this;
    const world = worlds.newest;
    return pacer.exclusively(async () => {
      this.recordings.checkNotWatching();
      const leave = await pacer.lend(prepare);
      await pacer.gather();
      if (worlds.newest !== world) throw new Cancelled('Another world was opened before the travel began.');
      leave(worlds.checkpoint.snapshot(true), world);
      await pacer.drain();
    });
  }

  /** The world with every change so far. What was acknowledged is there even after the simulation has stopped for good. */
  async fetch(session: boolean): Promise<GableMap> {
    await this.pacer.exclusively(() => this.pacer.gather()).catch(() => {});
    return this.worlds.checkpoint.snapshot(session);
  }

  optionsOf(plugin: string): Values {
    return this.#options.valuesOf(plugin);
  }

  /** Changes options while running, or with `map` as overrides that are stored with the open map. */
  setOptions(plugin: string, given: Values, where: 'running' | 'map'): void {
    const parsed = this.#options.set(this.switches.contract(plugin), given, where);
    const values = this.optionsOf(plugin);
    if (where === 'map') this.worlds.override(plugin, parsed);
    this.post({ kind: 'options', plugin, values, ...(where === 'map' && { overrides: parsed }) });
    this.#owner.optionsChanged?.(plugin, values);
  }

  /** The values that a plugin has from its defaults and the config. */
  configuredOptionsOf(plugin: string): Values {
    return this.#options.configuredOf(plugin);
  }

  /** Takes some of a plugin's overrides out of the open map. */
  dropOverrides(plugin: string, dropped: readonly string[]): void {
    this.#options.drop(this.switches.contract(plugin).id, dropped);
    const values = this.optionsOf(plugin);
    this.worlds.override(plugin, {}, dropped);
    this.post({ kind: 'options', plugin, values, overrides: {}, dropped });
    this.#owner.optionsChanged?.(plugin, values);
  }

  /** Stops a plugin for a fault in either of its halves. */
  report(fault: Fault): void {
    const text = this.switches.fail(fault);
    this.#owner.failed?.(fault, text);
  }

  /** Swaps the worker for a new one that has the same world, and tries the failed plugins again. */
  async replaceWorker(): Promise<void> {
    await this.pacer.exclusively(async () => {
      await this.pacer.gather();
      await this.#link.reconnect();
    });
    this.switches.retryFailed();
    await this.pacer.settle();
  }

  dispose(): void {
    this.#link.close();
    this.requests.end(this.#link.ended!, 'the game has been disposed of');
    this.pacer.dispose();
  }

  #announceOptions(): void {
    for (const { id } of this.contracts) this.#owner.optionsChanged?.(id, this.optionsOf(id));
  }

  #began(kind: StartKind, because: string): void {
    this.#opening = kind === 'world';
    if (kind !== 'level') this.recordings.noteStart();
    this.#owner.began?.();
    this.requests.cancelDelivered(because);
  }

  #switched(plugin: string, on: boolean): void {
    const involves = (request: PendingRequest) => request.plugin === plugin || request.asker?.id === plugin;
    this.post({ kind: 'switch', plugin, on });
    if (!on) this.requests.cancel(involves, `plugin "${plugin}" has stopped`);
    this.#owner.switched?.(plugin, on);
  }

  #receive(batch: Batch, reply: Reply, roundTrip: number): void {
    const { timings, clock } = this;
    timings.enter(this.#receiveRow);
    const ticksBefore = clock.done;
    clock.done += batch.ticks;
    this.worlds.apply(reply);
    this.requests.delivered(batch.messages);
    this.recordings.noteExchange(batch, reply);
    this.#owner.received?.(reply, ticksBefore);
    if (this.#opening) this.#owner.opened?.();
    this.#opening = false;
    for (const output of reply.outputs ?? NO_OUTPUTS) this.#pass(output);
    timings.leave();
    this.#workerProfile.add(batch, reply, roundTrip, clock.dropped);
  }

  #pass(output: Output): void {
    switch (output.kind) {
      case 'answer':
      case 'refusal':
        return this.requests.receive(output);
      case 'fault':
        return this.report(output.fault);
      case 'warning':
        return this.#owner.warn?.(output.text);
      case 'unheard':
        return this.#owner.unheard?.(output);
      default:
        if (this.switches.isOn(output.plugin)) this.#owner.output?.(output);
    }
  }

  #lost({ row, message }: WorkerLost): string | undefined {
    const { tick } = this.worlds.checkpoint;
    if (!row || !this.switches.canSwitch(row.plugin)) {
      this.#owner.notify?.(`The simulation was restarted at tick ${tick}, because ${message}.`, 'warning');
      return undefined;
    }
    const cause = `The worker had to be replaced, because ${message}`;
    this.report({ plugin: row.plugin, thread: 'worker', phase: row.label, tick, message: cause, stack: '' });
    return row.plugin;
  }

  #dead(error: GableError): void {
    this.requests.end(error, 'the simulation has stopped');
    this.#owner.ended?.(error);
  }
}

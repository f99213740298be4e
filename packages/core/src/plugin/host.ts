import type { Entities } from '../ecs/entities.ts';
import { GableError, messageOf, suggest } from '../errors.ts';
import type { Timings } from '../profile/timings.ts';
import type { Context, Peer } from './context.ts';
import type { Contract, Thread } from './contract.ts';
import { NamedHooks } from './hooks.ts';
import { type Values, defaultsOf } from './options.ts';
import type { Dispose } from './ports.ts';
import { withDependents } from './resolve.ts';
import { type Owner, Scope } from './scope.ts';

/** One half of a plugin, as {@link defineMain} or `defineWorker` makes it. */
export interface Half<T extends Thread = Thread> {
  /** The thread that it runs on. */
  readonly thread: T;
  /** The plugin that it belongs to. */
  readonly contract: Contract;
  /** The function that the engine calls with the half's context each time that the half starts. */
  readonly setup: (context: never) => unknown;
}

/** An error for which a plugin was stopped. */
export interface Fault {
  /** The id of the plugin that is to blame. */
  readonly plugin: string;
  /** The thread on which it happened. */
  readonly thread: Thread;
  /** The phase, job or port in which it happened. */
  readonly phase: string;
  /** The simulation's tick at the time. */
  readonly tick: number;
  /** The error's message. */
  readonly message: string;
  /** The error's stack trace. It is empty if there is none. */
  readonly stack: string;
}

export interface HostedPlugin {
  readonly contract: Contract;
  half?: Half | undefined;
  /** Stacks that were taken just before the half's code, and just after it. */
  readonly marks?: readonly [string, string];
}

/** What differs between the two threads. */
export interface HostDelegate {
  readonly thread: Thread;
  readonly timings: Timings;
  readonly entities: Entities;
  tick(): number;
  /** The thread's own additions to a plugin's context. */
  extend(scope: Scope, contract: Contract): object;
  /** The thread's own additions to a peer. */
  extendPeer?(scope: Scope, contract: Contract): object;
  /** Called in reverse running order, just before the plugin's scope is disposed. */
  stopping?(contract: Contract): void;
  /** Returns true if an error is not to stop its plugin. */
  excuses?(plugin: string, error: unknown): boolean;
  fault(fault: Fault, error: unknown): void;
}

interface Running {
  readonly scope: Scope;
  context?: object;
  service?: (user: Owner) => unknown;
}

interface System<Arg> {
  readonly scope: Scope;
  readonly row: number;
  readonly run: (arg: Arg) => unknown;
}

/** Runs one thread's halves: starts and stops them, orders their systems, and connects them to each other. */
export class Host<Phase extends string, Arg> {
  readonly timings: Timings;
  readonly contracts: readonly Contract[];
  readonly #plugins: Map<string, HostedPlugin>;
  readonly #delegate: HostDelegate;
  readonly #running = new Map<string, Running>();
  readonly #options = new Map<string, Record<string, unknown>>();
  readonly #systems = new Map<Phase, readonly System<Arg>[]>();
  readonly #optionHooks = new NamedHooks<[Values]>('options of');
  readonly #startHooks = new NamedHooks<[]>('start of');

  /** `plugins` must be in running order. */
  constructor(plugins: readonly HostedPlugin[], phases: readonly Phase[], delegate: HostDelegate) {
    this.#plugins = new Map(plugins.map((plugin) => [plugin.contract.id, { ...plugin }]));
    this.contracts = plugins.map((plugin) => plugin.contract);
    this.#delegate = delegate;
    this.timings = delegate.timings;
    for (const phase of phases) this.#systems.set(phase, []);
    for (const { id, options } of this.contracts) this.#options.set(id, { ...defaultsOf(options) });
  }

  has = (id: string): boolean => this.#plugins.has(id);
  isOn = (id: string): boolean => this.#running.has(id);
  optionsOf = (id: string): Values => this.#options.get(id)!;

  contract(id: string): Contract {
    const plugin = this.#plugins.get(id);
    if (plugin) return plugin.contract;
    throw new GableError(`There is no plugin "${id}" in this build. ${suggest(id, this.#plugins.keys())}`);
  }

  /** The context that a running plugin's half was set up with. */
  contextOf(id: string): object {
    const context = this.#running.get(this.contract(id).id)?.context;
    if (!context) throw new GableError(`Plugin "${id}" is not on.`);
    return context;
  }

  /** Takes effect when the plugin next starts. */
  replaceHalf(half: Half): void {
    this.#plugins.get(half.contract.id)!.half = half;
  }

  setOptions(id: string, values: Values): void {
    const options = this.#options.get(id)!;
    if (Object.keys(values).every((name) => JSON.stringify(options[name]) === JSON.stringify(values[name]))) return;
    Object.assign(options, values);
    this.#optionHooks.of(id).call(options);
  }

  /** Starts a plugin, unless one that it requires is not on. `after` runs as the last part of its setup. */
  start(id: string, after?: (scope: Scope) => void): void {
    const { contract, half } = this.#plugins.get(id)!;
    if (this.isOn(id) || !contract.requires.every((required) => this.isOn(required.id))) return;
    const scope = new Scope(this, id, this.contracts.indexOf(contract));
    const running: Running = { scope };
    this.#running.set(id, running);
    scope.guard('setup', () => {
      const context = Object.defineProperties(
        this.#context(running, contract),
        Object.getOwnPropertyDescriptors(this.#delegate.extend(scope, contract)),
      );
      running.context = context;
      const result = half?.setup(context as never);
      after?.(scope);
      return result;
    })();
    if (!scope.stopped) this.#startHooks.of(id).call();
  }

  /** Stops a plugin and those that require it. */
  stop(id: string): void {
    for (const other of withDependents(id, this.contracts).reverse()) {
      const running = this.#running.get(other);
      if (!running) continue;
      this.#running.delete(other);
      this.#delegate.stopping?.(this.contract(other));
      running.scope.dispose();
    }
  }

  stopAll(): void {
    for (const { id } of this.contracts.toReversed()) this.stop(id);
  }

  fail(plugin: string, phase: string, error: unknown): void {
    if (this.#delegate.excuses?.(plugin, error)) return;
    const { thread } = this.#delegate;
    const stack = error instanceof Error ? (error.stack ?? '') : '';
    if (this.has(plugin) && !this.contract(plugin).builtin) this.stop(plugin);
    this.#delegate.fault(
      { plugin, thread, phase, tick: this.#delegate.tick(), message: messageOf(error), stack },
      error,
    );
  }

  addSystem(scope: Scope, phase: Phase, run: (arg: Arg) => unknown): Dispose {
    const systems = this.#systems.get(phase);
    if (!systems) {
      const { thread } = this.#delegate;
      throw new GableError(`The ${thread} thread has no phase "${phase}". ${suggest(phase, this.#systems.keys())}`);
    }
    const system = { scope, row: this.timings.row(scope.id, phase, 'system'), run };
    this.#systems.set(
      phase,
      [...systems, system].sort((a, b) => a.scope.rank - b.scope.rank),
    );
    return scope.onDispose(() => {
      this.#systems.set(
        phase,
        this.#systems.get(phase)!.filter((other) => other !== system),
      );
    });
  }

  /** It does for each system what `guard` would, with one reading of the clock between two. */
  run(phase: Phase, arg: Arg): void {
    const { timings } = this;
    const systems = this.#systems.get(phase)!;
    let now: number | undefined;
    for (let index = 0; index < systems.length; index++) {
      const { scope, row, run } = systems[index]!;
      if (scope.stopped) continue;
      timings.enter(row, now);
      try {
        const result = run(arg);
        if (result instanceof Promise) scope.watch(phase, result);
      } catch (error) {
        scope.fail(phase, error);
      }
      now = timings.leave();
    }
  }

  peer<C extends Contract, T extends Thread>(user: Scope, id: string): Peer<C, T> | undefined {
    const running = this.#running.get(id);
    if (!running) return undefined;
    const extra = this.#delegate.extendPeer?.(user, this.contract(id));
    return { ...extra, options: this.optionsOf(id), service: running.service?.(user) } as Peer<C, T>;
  }

  #context(running: Running, contract: Contract): Context<Contract, Thread> {
    const { scope } = running;
    const { entities, timings } = this.#delegate;
    const { id, onDispose, guard, fail } = scope;
    const peers = new WeakMap<Running, unknown>();

    const declared = (other: string) => {
      const builtin = this.#plugins.get(other)?.contract.builtin;
      if (builtin || other === id || contract.optional.includes(other)) return;
      if (contract.requires.some((required) => required.id === other)) return;
      throw new GableError(`Plugin "${id}" uses "${other}". Add it to "requires" or "optional" in the contract.`);
    };
    const checked = new Set<string>();
    const find = <C extends Contract>(other: string) => {
      if (!checked.has(other)) declared(other);
      checked.add(other);
      const provider = this.#running.get(other);
      if (provider && !peers.has(provider)) peers.set(provider, this.peer(scope, other));
      return provider && (peers.get(provider) as Peer<C, Thread>);
    };

    return {
      id,
      onDispose,
      guard,
      fail,
      options: this.optionsOf(id),
      onOptions: (listener) => this.#optionHooks.of(id).add(scope, listener),
      world: entities.world,
      entities: entities.ownedBy(id),
      store: (component) => entities.store(component),
      select: (...terms) => entities.queries.find(terms),
      changes(given) {
        const table = entities.table('definition' in given ? given.definition : given);
        const reader = table.addReader();
        scope.onDispose(() => table.removeReader(reader));
        return { take: () => reader.take() };
      },
      provide(create) {
        running.service = create;
      },
      find,
      use: <C extends Contract>(other: C) => {
        const peer = find<C>(other.id);
        if (peer) return peer;
        throw new GableError(`Plugin "${other.id}" is not on. Require it, or look it up with ctx.find("${other.id}").`);
      },
      when: (other, setup) => {
        declared(other);
        const watching = scope.child();
        const join = () => {
          const provider = this.#running.get(other);
          if (!provider) return undefined;
          const both = watching.child();
          both.onDispose(provider.scope.onDispose(() => both.dispose()));
          return setup(this.peer(both, other)!, both);
        };
        this.#startHooks.of(other).add(watching, join);
        watching.guard(`start of ${other}`, join)();
        return () => watching.dispose();
      },
      span: (name, work) => timings.measure(timings.row(id, name, 'span'), work),
      counter: (name, value) => timings.count(id, name, value),
    };
  }
}

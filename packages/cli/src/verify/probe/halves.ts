/** Notes what each worker half does with its context. */
import type { Component, Contract, Entity } from '@gable/core';
import type { HostedPlugin } from '@gable/core/host';
import type { Saved, WorkerContext } from '@gable/physics-worker';
import type { DisplayWork } from './outside.ts';

type Method = (...args: never[]) => unknown;

/** One run of a half, from its setup until it stops. */
export interface Run {
  readonly ctx: WorkerContext;
  /** By `keep`. */
  readonly saved: Map<string, Saved<unknown>>;
  /** Some of the functions that it gave the engine. Its variables can be read through them. */
  readonly callbacks: Function[];
  /** How many of its tasks have not ended. */
  tasks: number;
}

export interface HalfListener {
  /** Stands in for `ctx.random`. */
  random(plugin: string): number;
  made(entity: Entity): void;
  /** Whether the job or the `publish` system that is being defined may run. */
  admits(work: DisplayWork): boolean;
  /** A state or an event is sent to the page, after setup. */
  sent(plugin: string, port: string, value: unknown): void;
}

const MOST_CALLBACKS = 20;

/** Has `after` hear of each call of a method, with its arguments and its result. */
function listen(owner: object, name: string, after: (args: unknown[], result: unknown) => void): void {
  const real = Reflect.get(owner, name) as ((...args: unknown[]) => unknown) | undefined;
  if (!real) return;
  Reflect.set(owner, name, (...args: unknown[]) => {
    const result = real(...args);
    after(args, result);
    return result;
  });
}

export class Halves {
  readonly runs = new Map<string, Run>();
  /** Who has asked for each component's store, by the component's name. */
  readonly users = new Map<string, Set<string>>();
  /** The ports that a message has come in on, as `plugin.port`. */
  readonly heard = new Set<string>();
  /** The plugins that offer a service. */
  readonly providers = new Set<string>();
  /** The context of the half whose setup is running. */
  settingUp: WorkerContext | undefined;
  readonly #listener: HalfListener;

  constructor(listener: HalfListener) {
    this.#listener = listener;
  }

  /** Call it before the first world starts. */
  follow({ half, contract }: HostedPlugin): void {
    if (!half) return;
    const setup = half.setup as (ctx: WorkerContext) => unknown;
    Reflect.set(half, 'setup', (ctx: WorkerContext) => {
      const outer = this.settingUp;
      this.#begin(ctx, contract);
      this.settingUp = ctx;
      try {
        return setup(ctx);
      } finally {
        this.settingUp = outer;
      }
    });
  }

  #begin(ctx: WorkerContext, contract: Contract): void {
    const { id } = contract;
    const run: Run = { ctx, saved: new Map(), callbacks: [], tasks: 0 };
    this.runs.set(id, run);
    ctx.onDispose(() => this.runs.delete(id));

    function keepCallbacks(args: unknown[]): void {
      const callback = args.find((one) => typeof one === 'function');
      if (callback && run.callbacks.length < MOST_CALLBACKS) run.callbacks.push(callback);
    }
    for (const name of ['system', 'provide', 'when', 'onOptions']) listen(ctx, name, keepCallbacks);
    listen(ctx, 'provide', () => this.providers.add(id));
    listen(ctx.physics, 'onContact', keepCallbacks);
    listen(ctx.physics, 'spawn', (_, entity) => this.#listener.made(entity as Entity));
    listen(ctx.entities, 'create', (_, entity) => this.#listener.made(entity as Entity));
    listen(ctx, 'store', ([component]) => this.#noteUser((component as Component).name, id));
    listen(ctx, 'saved', ([options], saved) => {
      run.saved.set((options as { keep?: string }).keep ?? 'map', saved as Saved<unknown>);
    });
    for (const [port, end] of Object.entries<object>(ctx.ports)) {
      this.#followPort(id, port, end);
      for (const name of ['on', 'answer']) listen(end, name, keepCallbacks);
    }
    this.#countTasks(run);
    this.#siftDisplayWork(ctx);

    // The engine seeds its own afresh with each setup. This one goes on as if the half had never been set up again.
    const { random } = ctx;
    ctx.random = () => {
      random();
      return this.#listener.random(id);
    };
  }

  #noteUser(component: string, plugin: string): void {
    if (!this.users.has(component)) this.users.set(component, new Set());
    this.users.get(component)!.add(plugin);
  }

  #followPort(plugin: string, port: string, end: object): void {
    for (const name of ['set', 'emit']) {
      listen(end, name, ([value, transfer]) => {
        if (!this.settingUp && !transfer) this.#listener.sent(plugin, port, value);
      });
    }
    for (const name of ['on', 'answer']) {
      const add = Reflect.get(end, name) as ((handler: Method) => unknown) | undefined;
      if (!add) continue;
      Reflect.set(end, name, (handler: Method) =>
        add((...args) => {
          this.heard.add(`${plugin}.${port}`);
          return handler(...args);
        }),
      );
    }
  }

  #siftDisplayWork(ctx: WorkerContext): void {
    const { job, system } = ctx;
    ctx.job = (name, work, options) => {
      const mayRun = this.#listener.admits('job');
      return job(name, mayRun ? work : () => [].values(), options);
    };
    ctx.system = (phase, run) => {
      const mayRun = phase !== 'publish' || this.#listener.admits('publish system');
      return system(phase, mayRun ? run : () => {});
    };
  }

  #countTasks(run: Run): void {
    const { task } = run.ctx;
    run.ctx.task = (name, work) => {
      const steps = work();
      let isOver = false;
      function end(): void {
        if (!isOver) run.tasks--;
        isOver = true;
      }
      function next() {
        const step = steps.next();
        if (step.done) end();
        return step;
      }
      const cancel = task(name, () => ({ next }));
      run.tasks++;
      return () => {
        end();
        cancel();
      };
    };
  }
}

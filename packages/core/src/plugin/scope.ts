import { Cancelled, GableError } from '../errors.ts';
import type { Timings } from '../profile/timings.ts';
import type { Dispose } from './ports.ts';

/**
 * A running plugin, as the owner of listeners and other things that must end when it stops. Every `ctx` is one. A
 * service is given the owner of each plugin that uses it.
 */
export interface Owner {
  /** The plugin's id. */
  readonly id: string;
  /**
   * Runs `dispose` when the plugin stops, the latest added first. The returned function runs it early instead.
   *
   * @example
   * ```ts
   * const timer = setInterval(ctx.guard('reminder', () => ctx.notify('Take a break')), 3_600_000);
   * ctx.onDispose(() => clearInterval(timer));
   * ```
   */
  onDispose(dispose: Dispose): Dispose;
  /**
   * Wraps a callback so that it is timed under this plugin, does nothing once the plugin has stopped, and stops the
   * plugin if it throws or rejects. Callbacks given to the context are wrapped already; use this for timers and DOM
   * events.
   *
   * @example
   * ```ts
   * const remind = ctx.guard('reminder', () => ctx.notify('Take a break.'));
   * const timer = setInterval(remind, 3_600_000);
   * ctx.onDispose(() => clearInterval(timer));
   * ```
   */
  guard<Args extends unknown[], Result>(
    label: string,
    callback: (...args: Args) => Result,
  ): (...args: Args) => Result | undefined;
  /** Stops the plugin as if `error` had been thrown in it. `label` says in the report what the plugin was doing. */
  fail(label: string, error: unknown): void;
}

export interface ScopeHost {
  readonly timings: Timings;
  fail(id: string, label: string, error: unknown): void;
}

/** One run of one half of a plugin, from its setup until it stops. */
export class Scope implements Owner {
  readonly id: string;
  /** Position in the running order. */
  readonly rank: number;
  stopped = false;
  readonly #host: ScopeHost;
  readonly #disposers = new Set<Dispose>();

  constructor(host: ScopeHost, id: string, rank: number) {
    this.#host = host;
    this.id = id;
    this.rank = rank;
  }

  /** A part of this scope that can end before it. */
  child(): Scope {
    const child = new Scope(this.#host, this.id, this.rank);
    child.onDispose(this.onDispose(() => child.dispose()));
    return child;
  }

  onDispose = (dispose: Dispose): Dispose => {
    const once = () => {
      if (this.#disposers.delete(once)) dispose();
    };
    this.#disposers.add(once);
    // An async setup may register something after its plugin has stopped.
    if (this.stopped) once();
    return once;
  };

  fail = (label: string, error: unknown): void => {
    if (!this.stopped && !(error instanceof Cancelled)) this.#host.fail(this.id, label, error);
  };

  watch(label: string, promise: Promise<unknown>): void {
    promise.catch((error: unknown) => this.fail(label, error));
  }

  guard = <Args extends unknown[], Result>(label: string, callback: (...args: Args) => Result) => {
    const { timings } = this.#host;
    const row = timings.row(this.id, label);
    const fail = (error: unknown) => this.fail(label, error);
    return (...args: Args): Result | undefined => {
      if (this.stopped) return undefined;
      timings.enter(row);
      try {
        const result = callback(...args);
        if (result instanceof Promise) result.catch(fail);
        return result;
      } catch (error) {
        fail(error);
        return undefined;
      } finally {
        timings.leave();
      }
    };
  };

  /** Like `guard`, for a callback whose caller waits for an answer: a `GableError` is a refusal, and no fault. */
  answering<Args extends unknown[]>(label: string, callback: (...args: Args) => unknown) {
    const { timings } = this.#host;
    const row = timings.row(this.id, label);
    const rethrow = (error: unknown): never => {
      if (!(error instanceof GableError)) this.fail(label, error);
      throw error;
    };
    return (...args: Args): unknown => {
      timings.enter(row);
      try {
        const result = callback(...args);
        return result instanceof Promise ? result.catch(rethrow) : result;
      } catch (error) {
        return rethrow(error);
      } finally {
        timings.leave();
      }
    };
  }

  dispose(): void {
    if (this.stopped) return;
    this.stopped = true;
    for (const dispose of [...this.#disposers].reverse()) {
      try {
        dispose();
      } catch (error) {
        console.error(`Plugin "${this.id}" threw while it was being stopped:`, error);
      }
    }
  }
}

import type { Dispose } from './ports.ts';
import type { Owner } from './scope.ts';

/**
 * A list that other plugins add to through a service. Each item is removed when the plugin that added it stops.
 *
 * @example
 * ```ts
 * const recipes = new Registry<string>();
 * ctx.provide((user) => ({ addRecipe: (name: string) => recipes.add(user, name) }));
 * ```
 */
export class Registry<T> {
  /**
   * The items, oldest first. The array is replaced on every change, so it is safe to loop over while plugins come and
   * go.
   */
  items: readonly T[] = [];
  readonly #changed: (() => void) | undefined;

  /** `changed` is called after an item has been added or removed. */
  constructor(changed?: () => void) {
    this.#changed = changed;
  }

  /** Adds an item until `owner` stops, or until the returned function is called. */
  add(owner: Owner, item: T): Dispose {
    this.items = [...this.items, item];
    this.#changed?.();
    return owner.onDispose(() => {
      this.items = this.items.toSpliced(this.items.indexOf(item), 1);
      this.#changed?.();
    });
  }
}

/**
 * A list of listeners that other plugins add to through a service. Each listener is timed under the plugin that added
 * it, and is removed when that plugin stops. One that throws stops its own plugin, and the rest are still called.
 *
 * @example
 * ```ts
 * const scored = new Hooks<[points: number]>('scored');
 * ctx.provide((user) => ({ onScore: (listener: (points: number) => void) => scored.add(user, listener) }));
 * scored.call(10);
 * ```
 */
export class Hooks<Args extends unknown[] = [], Result = unknown> {
  readonly #label: string;
  readonly #callbacks = new Registry<(...args: Args) => Result | undefined>();

  /** `label` names the listeners in the profiler and in reports of faults. */
  constructor(label: string) {
    this.#label = label;
  }

  /** The number of listeners. */
  get size(): number {
    return this.#callbacks.items.length;
  }

  /** Adds a listener until `owner` stops, or until the returned function is called. */
  add(owner: Owner, callback: (...args: Args) => Result): Dispose {
    return this.#callbacks.add(owner, owner.guard(this.#label, callback));
  }

  /** Calls every listener, oldest first. */
  call(...args: Args): void {
    for (const callback of this.#callbacks.items) callback(...args);
  }

  /** Calls the listeners, oldest first, until one returns something truthy, and returns that. */
  first(...args: Args): Result | undefined {
    for (const callback of this.#callbacks.items) {
      const result = callback(...args);
      if (result) return result;
    }
    return undefined;
  }
}

/** Hooks by name, made when first asked for. */
export class NamedHooks<Args extends unknown[]> {
  readonly #byName = new Map<string, Hooks<Args>>();
  readonly #kind: string;

  constructor(kind: string) {
    this.#kind = kind;
  }

  of(name: string): Hooks<Args> {
    const known = this.#byName.get(name);
    if (known) return known;
    const hooks = new Hooks<Args>(`${this.#kind} ${name}`);
    this.#byName.set(name, hooks);
    return hooks;
  }
}

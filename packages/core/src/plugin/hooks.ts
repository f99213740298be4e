import type { Dispose } from './ports.ts';
import type { Owner } from './scope.ts';

/** A contribution point: a list of things, each of which leaves when its owner stops. */
export class Registry<T> {
  /** Replaced on every change, so it is safe to loop over while plugins come and go. */
  items: readonly T[] = [];
  readonly #changed: (() => void) | undefined;

  constructor(changed?: () => void) {
    this.#changed = changed;
  }

  add(owner: Owner, item: T): Dispose {
    this.items = [...this.items, item];
    this.#changed?.();
    return owner.onDispose(() => {
      this.items = this.items.toSpliced(this.items.indexOf(item), 1);
      this.#changed?.();
    });
  }
}

/** Callbacks, each timed and guarded under the plugin that added it. */
export class Hooks<Args extends unknown[] = [], Result = unknown> {
  readonly #label: string;
  readonly #callbacks = new Registry<(...args: Args) => Result | undefined>();

  constructor(label: string) {
    this.#label = label;
  }

  get size(): number {
    return this.#callbacks.items.length;
  }

  add(owner: Owner, callback: (...args: Args) => Result): Dispose {
    return this.#callbacks.add(owner, owner.guard(this.#label, callback));
  }

  call(...args: Args): void {
    for (const callback of this.#callbacks.items) callback(...args);
  }

  /** The first result that is truthy. */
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

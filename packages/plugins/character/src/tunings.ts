import { type Entity, GableError, check, layerNames, physics } from '@gable/core';
import type { WorkerContext } from '@gable/physics-worker';
import type contract from './contract.ts';
import { Character, type Characters, TUNING, type Tuning } from './contract.ts';

export type CharacterContext = WorkerContext<typeof contract>;

const NAMES = Object.keys(TUNING) as (keyof Tuning)[];

/** Each character's tuning: the plugin's options, with the character's own values over them. */
export class Tunings {
  readonly #ctx: CharacterContext;
  readonly #characters;
  readonly #world;
  /** By the character's own values or, for one that has none, by the plugin's options. */
  #merged = new WeakMap<object, Tuning>();
  /** The `physics.layers` that `#merged` was made under. */
  #layers: readonly string[] | undefined;

  constructor(ctx: CharacterContext) {
    this.#ctx = ctx;
    this.#characters = ctx.store(Character);
    this.#world = ctx.use(physics).options;
    ctx.onOptions(() => {
      this.#merged = new WeakMap();
    });
  }

  /** Refuses an entity that is not a character. The same object comes back until something in it changes. */
  of(entity: Entity): Tuning {
    if (!this.#characters.has(entity)) {
      throw new GableError(`entity must be the id of a character, not ${entity}. It may have been removed.`);
    }
    return this.at(this.#ctx.entities.indexOf(entity));
  }

  /** The same, for the character at an index. */
  at(index: number): Tuning {
    if (this.#layers !== this.#world.layers) {
      this.#layers = this.#world.layers;
      this.#merged = new WeakMap();
    }
    const own = this.#characters.tuning[index];
    const key = typeof own === 'object' && own !== null ? own : this.#ctx.options;
    let tuning = this.#merged.get(key);
    if (!tuning) {
      tuning = this.#merge(key);
      this.#merged.set(key, tuning);
    }
    return tuning;
  }

  /** Checks values for one character, and returns the whole tuning that they make. */
  check(own: Partial<Tuning>): Tuning {
    check.keys('tuning', check.record('tuning', own), NAMES);
    for (const name of NAMES) if (name in own) this.#checkValue(name, own[name]);
    return this.#merge(own);
  }

  /** Changes some of a character's own values. `undefined` takes one away. */
  change(entity: Entity, changes: Parameters<Characters['retune']>[1]): void {
    const tuning = this.of(entity);
    check.keys('tuning', check.record('tuning', changes), NAMES);
    const own: Record<string, unknown> = { ...this.#characters.tuning[this.#ctx.entities.indexOf(entity)] };
    let differs = false;
    for (const name of Object.keys(changes) as (keyof Tuning)[]) {
      const value = changes[name];
      if (value !== undefined && value !== tuning[name]) this.#checkValue(name, value);
      differs ||= own[name] !== value;
      if (value === undefined) delete own[name];
      else own[name] = value;
    }
    if (differs) this.#characters.set(entity, { tuning: Object.keys(own).length > 0 ? own : null });
  }

  #checkValue(name: keyof Tuning, value: unknown): void {
    TUNING[name].parse(`tuning.${name}`, value);
    if (name === 'layer') check.choice('tuning.layer', value, layerNames(this.#world));
  }

  /** A saved character can bring a value that is not valid here, such as another build's layer. It is passed over. */
  #merge(own: Partial<Tuning>): Tuning {
    const valid = NAMES.filter((name) => name in own && this.#isValid(name, own[name]));
    const entries = NAMES.map((name) => [name, valid.includes(name) ? own[name] : this.#ctx.options[name]]);
    return Object.freeze(Object.fromEntries(entries) as Tuning);
  }

  #isValid(name: keyof Tuning, value: unknown): boolean {
    try {
      this.#checkValue(name, value);
      return true;
    } catch {
      return false;
    }
  }
}

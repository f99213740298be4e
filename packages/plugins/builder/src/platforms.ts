import { type Entity, TICK_RATE, add, scale } from '@gable/core';
import type { WorkerContext } from '@gable/physics-worker';
import type { Characters } from '@gable/plugin-character';
import type contract from './contract.ts';
import { type Plan, Platform } from './contract.ts';
import { planPlatform } from './plan.ts';

/** The platforms of a world: it plans, builds and lists them. Who may build, and when, is not its concern. */
export class Platforms {
  readonly #ctx: WorkerContext<typeof contract>;
  readonly #characters: Characters;
  readonly #store;
  readonly #indexes: readonly number[];

  constructor(ctx: WorkerContext<typeof contract>, characters: Characters) {
    this.#ctx = ctx;
    this.#characters = characters;
    this.#store = ctx.store(Platform);
    this.#indexes = ctx.select(this.#store);
  }

  get count(): number {
    return this.#indexes.length;
  }

  /** A query's own order depends on what was removed earlier, and would differ after a restore from a checkpoint. */
  oldestFirst(): Entity[] {
    return Array.from(this.#indexes, this.#ctx.entities.idOf).sort((a, b) => a - b);
  }

  /** Those that have stood for `lifetime` seconds, oldest first. */
  expired(lifetime: number): Entity[] {
    const { tick, entities } = this.#ctx;
    const { builtAt } = this.#store;
    const found: Entity[] = [];
    for (const index of this.#indexes) {
      if (tick - builtAt[index]! >= lifetime * TICK_RATE) found.push(entities.idOf(index));
    }
    return found.sort((a, b) => a - b);
  }

  plan(by: Entity): Plan {
    return planPlatform(this.#ctx.physics, this.#characters, by, this.#ctx.options.size);
  }

  /** Builds what was planned, or announces the plan's refusal. */
  build(by: Entity, { box, resting, refusal }: Plan): Entity | undefined {
    const { physics, ports, options, tick } = this.#ctx;
    if (refusal) {
      ports.refused.emit({ reason: refusal, by, box });
      return undefined;
    }
    const platform = physics.spawn({
      kind: 'fixed',
      shape: { type: 'box', size: add(box.max, box.min, -1) },
      position: scale(add(box.min, box.max), 0.5),
      colour: options.colour,
    });
    this.#store.add(platform, { builtAt: tick });
    if (resting) this.#characters.lift(by, box.max[1]);
    ports.built.emit({ platform, by, box });
    return platform;
  }

  remove(platforms: readonly Entity[]): void {
    for (const platform of platforms) this.#ctx.entities.destroy(platform);
  }
}

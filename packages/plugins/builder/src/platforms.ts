import { type Entity, type PlayerId, TICK_RATE, add, scale } from '@gable/core';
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

  /** A query's own order depends on what was removed earlier, and would differ after a restore from a checkpoint. */
  oldestFirst(): Entity[] {
    return Array.from(this.#indexes, this.#ctx.entities.idOf).sort((a, b) => a - b);
  }

  /** Those that belong to one player, oldest first. */
  of(player: PlayerId): Entity[] {
    return this.oldestFirst().filter((platform) => this.#ctx.players.ownerOf(platform) === player);
  }

  /** Those that are not among the newest `cap` of their player's. */
  beyond(cap: number): Entity[] {
    if (this.#indexes.length <= cap) return [];
    const counts = new Map<PlayerId, number>();
    const found: Entity[] = [];
    for (const platform of this.oldestFirst().reverse()) {
      const owner = this.#ctx.players.ownerOf(platform);
      const count = (counts.get(owner) ?? 0) + 1;
      counts.set(owner, count);
      if (count > cap) found.push(platform);
    }
    return found.reverse();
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

  /** Builds what was planned for the player to whom the character belongs, or announces the plan's refusal. */
  build(by: Entity, { box, resting, refusal }: Plan): Entity | undefined {
    const { physics, players, ports, options, tick } = this.#ctx;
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
    players.give(platform, players.ownerOf(by));
    if (resting) this.#characters.lift(by, box.max[1]);
    ports.built.emit({ platform, by, box });
    return platform;
  }

  remove(platforms: readonly Entity[]): void {
    for (const platform of platforms) this.#ctx.entities.destroy(platform);
  }
}

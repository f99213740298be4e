import { type Entity, GableError, TICK_RATE, type Vec3 } from '@gable/core';
import type { WorkerContext } from '@gable/physics-worker';
import type contract from './contract.ts';
import { Health, type HealthRules, type HealthState } from './contract.ts';
import { ownRules } from './rules.ts';
import { Falling, Timers } from './state.ts';

export type HealthContext = WorkerContext<typeof contract>;
export type Timer = keyof typeof Timers.defaults;

export const ticksIn = (seconds: number): number => Math.round(seconds * TICK_RATE);

/** Who has health: their points, their rules and their timers. It calls no listener. */
export class Ledger {
  readonly #ctx: HealthContext;
  readonly #health;
  readonly #timers;

  constructor(ctx: HealthContext) {
    this.#ctx = ctx;
    this.#health = ctx.store(Health);
    this.#timers = ctx.store(Timers);
  }

  has = (entity: Entity): boolean => this.#health.has(entity);

  isAlive = (entity: Entity): boolean => this.has(entity) && this.#health.points[this.#indexOf(entity)]! > 0;

  isPlayer(entity: Entity): boolean {
    const { players } = this.#ctx;
    return players.get(players.ownerOf(entity))?.entity === entity;
  }

  stateOf(entity: Entity): HealthState | undefined {
    const row = this.#health.get(entity);
    if (!row) return undefined;
    return { points: row.points, max: row.max, dead: row.points <= 0, grace: this.timer(entity, 'grace') / TICK_RATE };
  }

  /** Refuses an entity that has no health. */
  require(entity: Entity): void {
    if (!this.has(entity))
      throw new GableError(`Entity ${entity} has no health. The service's "attach" gives it some.`);
  }

  #indexOf = (entity: Entity): number => this.#ctx.entities.indexOf(entity);

  #own = (entity: Entity): Partial<HealthRules> => ownRules(this.#health.rules[this.#indexOf(entity)]);

  rule<Name extends keyof HealthRules>(entity: Entity, name: Name): HealthRules[Name] {
    const own = this.#own(entity)[name];
    return own === undefined ? this.#ctx.options[name] : own;
  }

  deathOf(entity: Entity): HealthRules['death'] {
    const { death, playerDeath } = this.#ctx.options;
    return this.#own(entity).death ?? (this.isPlayer(entity) ? playerDeath : death);
  }

  add(entity: Entity, rules: Partial<HealthRules> | null, start: Vec3 | null): void {
    const max = rules?.max ?? this.#ctx.options.max;
    this.#health.add(entity, { points: max, max, start, rules });
    this.clearTimers(entity);
  }

  remove(entity: Entity): void {
    this.#health.remove(entity);
    this.clearTimers(entity);
  }

  retune(entity: Entity, rules: Partial<HealthRules>): void {
    this.#health.set(entity, { rules: { ...this.#own(entity), ...rules } });
    this.followRules(entity);
  }

  /** Brings an entity in line with its rules, after those or the plugin's options may have changed. */
  followRules(entity: Entity): void {
    const row = this.#health.get(entity)!;
    const max = this.rule(entity, 'max');
    const points = Math.min(row.points, max);
    if (max !== row.max || points !== row.points) this.#health.set(entity, { max, points });
    if (points > 0 && this.timer(entity, 'regen') === 0) this.planRegen(entity, this.rule(entity, 'regenDelay'));
    if (points <= 0 && this.timer(entity, 'dead') === 0) this.planEnd(entity);
  }

  /** Makes it regenerate in so many seconds, if it has any reason to. */
  planRegen(entity: Entity, seconds: number): void {
    const { points, max } = this.#health.get(entity)!;
    const regenerates = points > 0 && points < max && this.rule(entity, 'regen') > 0;
    this.setTimer(entity, 'regen', regenerates ? Math.max(1, ticksIn(seconds)) : 0);
  }

  /** Sets the time at which a dead entity is destroyed or respawns. */
  planEnd(entity: Entity): void {
    const death = this.deathOf(entity);
    if (death === 'stay') return;
    const delay = this.rule(entity, death === 'destroy' ? 'destroyDelay' : 'respawnDelay');
    this.setTimer(entity, 'dead', Math.max(1, ticksIn(delay)));
  }

  timer(entity: Entity, name: Timer): number {
    return this.#timers.has(entity) ? this.#timers[name][this.#indexOf(entity)]! : 0;
  }

  setTimer(entity: Entity, name: Timer, ticks: number): void {
    if (this.#timers.has(entity)) this.#timers.set(entity, { [name]: ticks });
    else if (ticks > 0) this.#timers.add(entity, { [name]: ticks });
  }

  clearTimers(entity: Entity): void {
    this.#timers.remove(entity);
    this.#ctx.store(Falling).remove(entity);
  }
}

import { type Entity, Hooks, type Owner, Registry, type Vec3, check } from '@gable/core';
import {
  type Cause,
  type Damage,
  type DamageOptions,
  Health,
  type HealthChange,
  type Healths,
  type Respawn,
} from './contract.ts';
import { type HealthContext, type Ledger, ticksIn } from './ledger.ts';
import { withinLimit } from './news.ts';
import { FASTEST, centreOf, knockAway, put } from './places.ts';

/** What is left below this counts as nothing, so that ten blows of 0.1 take one point. */
const DUST = 1e-9;
const CAUSE_KEYS = ['by', 'kind'];
const DAMAGE_KEYS = [...CAUSE_KEYS, 'knock', 'from', 'steady'];

type Listening = Pick<Healths, 'beforeDamage' | 'onDamaged' | 'onHealed' | 'onDied' | 'onRespawned'>;

const checkAmount = (name: string, amount: unknown) => check.number(name, amount, 0, Infinity);

function checkCause(cause: Cause, keys: readonly string[], usualKind: string): Pick<Damage, 'by' | 'kind'> {
  check.keys('The object of options', check.record('options', cause), keys);
  const by = cause.by ?? null;
  if (by !== null) check.integer('by', by, 1, Number.MAX_SAFE_INTEGER);
  return { by, kind: check.text('kind', cause.kind ?? usualKind) };
}

/** Does damage, healing, death and respawning, and tells the listeners. A listener may do any of these in its turn. */
export class Fates {
  readonly #ctx: HealthContext;
  readonly #ledger: Ledger;
  readonly #health;
  readonly #tellPage;
  readonly #hooks = new Registry<(damage: Damage) => number | undefined>();
  readonly #damaged = new Hooks<[HealthChange]>('onDamaged');
  readonly #healed = new Hooks<[HealthChange]>('onHealed');
  readonly #died = new Hooks<[HealthChange]>('onDied');
  readonly #respawned = new Hooks<[Respawn]>('onRespawned');

  constructor(ctx: HealthContext, ledger: Ledger) {
    this.#ctx = ctx;
    this.#ledger = ledger;
    this.#health = ctx.store(Health);
    this.#tellPage = {
      damaged: withinLimit<HealthChange>(ctx, ledger, (change) => ctx.ports.damaged.emit(change)),
      healed: withinLimit<HealthChange>(ctx, ledger, (change) => ctx.ports.healed.emit(change)),
      died: withinLimit<HealthChange>(ctx, ledger, (change) => ctx.ports.died.emit(change)),
      respawned: withinLimit<Respawn>(ctx, ledger, (respawn) => ctx.ports.respawned.emit(respawn)),
    };
  }

  listeningFor(user: Owner): Listening {
    return {
      beforeDamage: (hook) => {
        // The answer is checked inside the guard, so that a wrong one is the fault of the plugin that gave it.
        const ask = (damage: Damage) => {
          const answer = hook(damage);
          if (answer === false) return 0;
          return Math.max(0, check.number('What beforeDamage returns', answer ?? damage.amount, -Infinity, Infinity));
        };
        return this.#hooks.add(user, user.guard('beforeDamage', ask));
      },
      onDamaged: (listener) => this.#damaged.add(user, listener),
      onHealed: (listener) => this.#healed.add(user, listener),
      onDied: (listener) => this.#died.add(user, listener),
      onRespawned: (listener) => this.#respawned.add(user, listener),
    };
  }

  damage(entity: Entity, given: number, options: DamageOptions = {}): number {
    const ctx = this.#ctx;
    const ledger = this.#ledger;
    let amount = checkAmount('amount', given);
    const cause = checkCause(options, DAMAGE_KEYS, 'hit');
    const knock = check.number('knock', options.knock ?? 0, 0, FASTEST);
    const steady = check.boolean('steady', options.steady ?? false);
    const from = options.from === undefined ? undefined : check.vector('from', options.from);
    if (amount === 0 || !ledger.isAlive(entity)) return 0;
    if (!steady && ledger.timer(entity, 'grace') > 0) return 0;

    for (const hook of this.#hooks.items) {
      amount = hook({ entity, amount, ...cause }) ?? amount;
      // A hook may itself have killed or destroyed the entity.
      if (amount === 0 || !ledger.isAlive(entity)) return 0;
    }
    if (!steady) ledger.setTimer(entity, 'grace', ticksIn(ledger.rule(entity, 'grace')));
    if (knock > 0) knockAway(ctx, entity, from ?? centreOf(ctx, cause.by ?? entity), knock);
    return this.#take({ entity, amount, ...cause });
  }

  kill(entity: Entity, given: Cause = {}): void {
    const cause = checkCause(given, CAUSE_KEYS, 'kill');
    if (this.#ledger.isAlive(entity)) this.#take({ entity, amount: Infinity, ...cause });
  }

  #take(damage: Damage): number {
    const ctx = this.#ctx;
    const ledger = this.#ledger;
    const { entity } = damage;
    const before = this.#health.get(entity)!.points;
    const isFatal = before - damage.amount < DUST;
    const amount = isFatal ? before : damage.amount;
    const points = before - amount;
    this.#health.set(entity, { points });
    if (isFatal) {
      ledger.clearTimers(entity);
      ledger.planEnd(entity);
    } else {
      ledger.planRegen(entity, ledger.rule(entity, 'regenDelay'));
    }

    // The page is told first, so that it hears of what the listeners do after what led to it.
    const change = { ...damage, amount, points, position: centreOf(ctx, entity) };
    this.#tellPage.damaged(change);
    if (isFatal) this.#tellPage.died(change);
    this.#damaged.call(change);
    if (isFatal) this.#died.call(change);
    return amount;
  }

  heal(entity: Entity, given: number, options: Cause = {}): number {
    const offered = checkAmount('amount', given);
    const cause = checkCause(options, CAUSE_KEYS, 'heal');
    if (!this.#ledger.isAlive(entity)) return 0;
    const { points: before, max } = this.#health.get(entity)!;
    if (offered === 0 || before >= max) return 0;
    const fills = max - before - offered < DUST;
    const amount = fills ? max - before : offered;
    const points = fills ? max : before + offered;
    this.#health.set(entity, { points });
    const change = { entity, amount, ...cause, points, position: centreOf(this.#ctx, entity) };
    this.#tellPage.healed(change);
    this.#healed.call(change);
    return amount;
  }

  respawn(entity: Entity, at?: Vec3): void {
    const ctx = this.#ctx;
    const ledger = this.#ledger;
    ledger.require(entity);
    const place = at === undefined ? this.#homeOf(entity) : check.vector('at', at);
    if (place) put(ctx, entity, place);
    this.#health.set(entity, { points: ledger.rule(entity, 'max') });
    ledger.clearTimers(entity);
    ledger.setTimer(entity, 'grace', ticksIn(ledger.rule(entity, 'grace')));
    const respawn = { entity, position: centreOf(ctx, entity) };
    this.#tellPage.respawned(respawn);
    this.#respawned.call(respawn);
  }

  #homeOf(entity: Entity): Vec3 | null {
    const home = this.#ledger.rule(entity, 'home');
    if (home) return home;
    const spawn = this.#ctx.markers.find(({ kind }) => kind === 'spawn');
    if (spawn && this.#ledger.isPlayer(entity)) return spawn.position;
    const { start } = this.#health.get(entity)!;
    // It may come from a map, which can hold anything.
    const isPlace = Array.isArray(start) && start.length === 3 && start.every(isCoordinate);
    return isPlace ? start : null;
  }
}

const isCoordinate = (part: unknown) => typeof part === 'number' && Math.abs(part) <= check.WORLD_LIMIT;

import {
  type Dispose,
  type Entity,
  type OptionValues,
  type Vec3,
  check,
  component,
  definePlugin,
  option,
  port,
  service,
} from '@gable/core';
import { Falling, Timers } from './state.ts';

/** The definitions of the options that can differ from one entity to another, with their defaults and ranges. */
export const RULES = {
  /** The points that it has when it is unhurt. */
  max: option.number(20, { min: 0.001, max: 1e9 }),
  /** Seconds after it was hurt in which it takes no more damage. */
  grace: option.described(option.number(0.5, { min: 0, max: 3600 }), { help: 'Seconds of safety after a hit.' }),
  /** The points that it gets back in each second, once it has been left alone for `regenDelay`. */
  regen: option.described(option.number(0, { min: 0, max: 1e9 }), { help: 'Points a second.' }),
  /** Seconds from being hurt until it first regenerates. */
  regenDelay: option.number(5, { min: 0, max: 3600 }),
  /** The points that it loses for each cell that it falls beyond `safeFall`. At 0, falls do no harm. */
  fallDamage: option.described(option.number(1, { min: 0, max: 1e9 }), { help: 'Points for each cell.' }),
  /** How far it can fall unhurt, in cells. */
  safeFall: option.number(4, { min: 0, max: 10_000 }),
  /** The points that a character loses in each second while it is crushed. At 0, crushing does no harm. */
  crushDamage: option.described(option.number(10, { min: 0, max: 1e9 }), { help: 'Points a second.' }),
  /**
   * What becomes of it when it has died: it is destroyed, it respawns, or it stays dead until a plugin sees to it. For
   * a player's entity, `playerDeath` is used in place of the plugin's value.
   */
  death: option.choice('destroy', ['destroy', 'respawn', 'stay']),
  /** Seconds from its death until it is destroyed. At 0, that happens at the end of the tick. */
  destroyDelay: option.number(0, { min: 0, max: 3600 }),
  /** Seconds from its death until it respawns. */
  respawnDelay: option.number(2, { min: 0, max: 86_400 }),
  /**
   * Where it respawns: a character's feet, or else its centre. With `null`, a player respawns at the map's `spawn`
   * marker. Anything else, or a player in a map with no such marker, respawns where it was given its health.
   */
  home: option.orNull(option.vector([0, 0, 0])),
  /** Shows a bar over it while it is hurt. */
  bar: option.boolean(true),
  /** How far above its centre that bar is, in cells. With `null`, it is just over its body or its `Appearance`. */
  barHeight: option.orNull(option.number(1, { min: -256, max: 256 })),
};

/** The values that decide how one entity is hurt and dies. `attach` takes any of them in place of the plugin's options. */
export type HealthRules = OptionValues<typeof RULES>;

/**
 * An entity's health. Read it on either thread, and change it through the service. Its name in maps is `health.Health`,
 * so that it cannot clash with a game's own.
 */
export const Health = component(
  'health.Health',
  {
    /** The points that it has left. At 0 it is dead. */
    points: 20,
    /** The points that it has when it is unhurt. */
    max: 20,
    /** Where it was when it was given its health, or `null` if it was nowhere. */
    start: null as Vec3 | null,
    /** The values that it has in place of the plugin's options, or `null`. */
    rules: null as Partial<HealthRules> | null,
  },
  { replicated: true, saved: true },
);

/** Where damage or healing comes from. */
export interface Cause {
  /** The entity that did it. By default there is none. */
  readonly by?: Entity | null | undefined;
  /**
   * A word of your own, such as `fire`. It is `hit`, `heal` or `kill` by default, after the call. The plugin itself
   * uses `fall`, `crush` and `regen`.
   */
  readonly kind?: string | undefined;
}

/** The options of `damage`. */
export interface DamageOptions extends Cause {
  /**
   * Throws a character or a dynamic body away from `from`, and a little upwards, at this many cells a second. It is 0
   * by default. Damage that is refused throws nothing.
   */
  readonly knock?: number | undefined;
  /** The place that `knock` throws it away from. By default it is where `by` is. */
  readonly from?: Vec3 | undefined;
  /** Set it for steady damage, such as poison. The grace time then neither stops it nor starts anew. False by default. */
  readonly steady?: boolean | undefined;
}

/** Damage that is about to be done, as `beforeDamage` hears of it. */
export interface Damage {
  /** The entity whose points change. */
  readonly entity: Entity;
  /** The number of points. */
  readonly amount: number;
  /** The entity that did it, or `null`. It may no longer exist. */
  readonly by: Entity | null;
  /** The word that the caller gave, or else `hit`, `heal`, `kill`, `fall`, `crush` or `regen`. */
  readonly kind: string;
}

/** Damage or healing that has been done. Its `amount` is the points that were really lost or gained. */
export interface HealthChange extends Damage {
  /** The points that the entity has now. */
  readonly points: number;
  /** The entity's centre at that moment, or `null` if it has neither a `Transform` nor a `Cell`. */
  readonly position: Vec3 | null;
}

/** An entity has come back to life. */
export interface Respawn {
  /** The entity, which has all its points again. */
  readonly entity: Entity;
  /** Its centre now, or `null` if it has neither a `Transform` nor a `Cell`. */
  readonly position: Vec3 | null;
}

/** How an entity is, from the service's `stateOf`. */
export interface HealthState {
  /** The points that it has left. */
  readonly points: number;
  /** The points that it has when it is unhurt. */
  readonly max: number;
  /** Whether it has no points left. */
  readonly dead: boolean;
  /** The seconds that are left of its grace time. */
  readonly grace: number;
}

/**
 * The `health` plugin's service in the worker. Each player's entity has health by itself, and `attach` gives it to any
 * other. `damage`, `heal` and `kill` do nothing to an entity that has none or has gone, so call them on whatever was hit.
 *
 * @example
 * ```ts
 * // In a worker half:
 * const healths = ctx.use(health).service;
 * healths.attach(entity, { max: 6 });
 * healths.damage(entity, 2, { by: ctx.focus(), knock: 8 });
 * healths.onDied(({ position }) => console.log('Something has died at', position));
 * ```
 */
export interface Healths {
  /**
   * Gives an entity health, with all its points, in place of any that it had. `rules` take the place of the plugin's
   * options for this one.
   */
  attach(entity: Entity, rules?: Partial<HealthRules>): void;
  /** Takes an entity's health away, so that nothing hurts it. A player's entity gets new health unless `players` is off. */
  detach(entity: Entity): void;
  /** Changes some of an entity's rules, and keeps the others. It keeps its points too, up to its new `max`. */
  retune(entity: Entity, rules: Partial<HealthRules>): void;
  /** Gives how an entity is, or `undefined` if it has no health or has gone. */
  stateOf(entity: Entity): HealthState | undefined;
  /** Whether the entity exists, has health, and has points left. */
  isAlive(entity: Entity): boolean;
  /**
   * Takes up to `amount` points, and returns how many it took. That is 0 if the entity is dead, is in its grace time,
   * or a hook refuses. An entity that dies of it still exists when this returns, unless a listener has destroyed it.
   */
  damage(entity: Entity, amount: number, options?: DamageOptions): number;
  /** Gives back up to `amount` points, and returns how many it gave. It does nothing for the dead. */
  heal(entity: Entity, amount: number, cause?: Cause): number;
  /** Takes all its points. Neither the grace time nor a hook stops this. */
  kill(entity: Entity, cause?: Cause): void;
  /** Makes its grace time last for so many seconds from now. 0 ends it. */
  protect(entity: Entity, seconds: number): void;
  /**
   * Gives an entity all its points and a grace time, whether it is dead or not, and puts it at `at`, or else at its
   * `home`. For a character that is the place of its feet.
   */
  respawn(entity: Entity, at?: Vec3): void;
  /**
   * Adds a hook that is asked before damage is done. It returns another amount, `false` to refuse, or nothing to let it
   * be. Each hook gets the amount that the one before has left. Damage that is refused, or made 0, starts no grace time.
   *
   * @example
   * ```ts
   * // In a worker half: nothing hurts itself, and falls hurt half as much.
   * ctx.use(health).service.beforeDamage(({ entity, amount, by, kind }) => {
   *   if (by === entity) return false;
   *   return kind === 'fall' ? amount / 2 : amount;
   * });
   * ```
   */
  beforeDamage(hook: (damage: Damage) => number | false | undefined): Dispose;
  /** Hears of damage that has been done, the fatal kind too. */
  onDamaged(listener: (change: HealthChange) => unknown): Dispose;
  /** Hears of points that have been given back. */
  onHealed(listener: (change: HealthChange) => unknown): Dispose;
  /** Hears of each death once, after `onDamaged` and with the same damage. The listener may `respawn` the entity. */
  onDied(listener: (change: HealthChange) => unknown): Dispose;
  /** Hears when an entity has respawned. */
  onRespawned(listener: (respawn: Respawn) => unknown): Dispose;
}

/** What the console's commands `health`, `hurt` and `heal` ask of the worker. */
export interface HealthOrder {
  /** The entity. By default it is the sender's own. */
  readonly entity?: Entity | undefined;
  /** Points to take, whatever the grace time. By default none. */
  readonly hurt?: number | undefined;
  /** Points to give back. By default none. */
  readonly heal?: number | undefined;
}

const checkWhom = (entity: unknown) =>
  entity === null ? null : check.integer('entity', entity, 1, Number.MAX_SAFE_INTEGER);

/**
 * Gives the players, and any other entity, points to lose: damage with a source, a grace time, healing, death and
 * respawning, falls and crushing. It shows the player's health on the screen, and a bar over whatever else is hurt.
 */
export default definePlugin({
  id: 'health',
  source: import.meta.url,
  runs: 'both',
  personal: ['hud', 'flash', 'deathText', 'barDistance'],
  optional: ['character'],
  components: [Health, Timers, Falling],
  options: {
    ...RULES,
    /** Gives health to each player's entity that has none. */
    players: option.boolean(true),
    /** What becomes of a player's entity when it has died, unless its own rules say. */
    playerDeath: option.choice('respawn', ['destroy', 'respawn', 'stay']),
    /** Where the player's bar is on the screen. Make it `none` to show your own. */
    hud: option.choice('top-left', ['top-left', 'top', 'top-right', 'bottom-left', 'bottom', 'bottom-right', 'none']),
    /** Reddens the edges of the screen when the player is hurt, and all of it while they are dead. */
    flash: option.boolean(true),
    /** What the screen says while the player is dead. */
    deathText: option.text('You died'),
    /** How far from what the camera looks at the bars over entities are shown, in cells. */
    barDistance: option.number(40, { min: 0, max: 1000 }),
  },
  ports: {
    /** Hurts or heals an entity, and answers how it is. Only a host may hurt or heal. */
    order: port.request<HealthOrder, HealthState>(),
    /** Answers how an entity is, or with `null` the sender's own. On a server, guests may use this but not `order`. */
    ask: port.request<Entity | null, HealthState>({ from: 'anyone', schema: checkWhom }),
    /** An entity has lost points. */
    damaged: port.event<HealthChange>({ about: ({ entity }) => entity }),
    /** An entity has got points back. */
    healed: port.event<HealthChange>({ about: ({ entity }) => entity }),
    /** An entity has died. It may have gone by the time that this arrives. */
    died: port.event<HealthChange>(),
    /** An entity has respawned. */
    respawned: port.event<Respawn>(),
  },
  workerService: service<Healths>(),
});

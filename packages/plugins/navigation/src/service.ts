import type { Dispose, Entity, Vec3 } from '@gable/core';

/**
 * How an order has turned out.
 *
 * - `arrived`: it is at the place, near enough to whom it follows, or far enough from what it flees.
 * - `no-way`: the search has shown that none of the character's moves lead there.
 * - `gave-up`: the search reached its `limit` and found nowhere nearer. There may be a way.
 * - `stuck`: it has a route, and something that routes do not know of holds it back. It goes on trying.
 */
export type Outcome = 'arrived' | 'no-way' | 'gave-up' | 'stuck';

/** What a character with an order is doing: waiting for its first route, following a route, or an {@link Outcome}. */
export type Status = 'searching' | 'moving' | Outcome;

/** Tells that a character's status has become an outcome. */
export interface Report {
  /** The character. */
  readonly entity: Entity;
  /** Its new status. */
  readonly outcome: Outcome;
}

/** What any order can set for itself. */
export interface TravelOptions {
  /** The share of its `speed` at which it walks, from 0.05 to 1, which is the default. It jumps at full speed. */
  readonly pace?: number;
  /** The deepest drop that it takes, in cells. The default is the plugin's option. */
  readonly maxDrop?: number;
  /** The most places that a search for it visits from one end. The default is the plugin's option. */
  readonly limit?: number;
}

/** The options of `goTo` and `follow`. */
export interface GoalOptions extends TravelOptions {
  /** How near it must get, in cells, up to 32. The default is 0 for `goTo`, and 1.5 for `follow`. */
  readonly within?: number;
  /** Where there is no way, it goes as near as it can. The default is false for `goTo`, and true for `follow`. */
  readonly approach?: boolean;
}

/** The options of `flee`. */
export interface FleeOptions extends TravelOptions {
  /** How far away it wants to be, in cells. The default is 12. */
  readonly distance?: number;
}

/** A kind of door that characters can open. */
export interface DoorKind {
  /** The name of the block of the shut door. Its rotations count too. */
  readonly block: string;
  /** Opens the door, as by an edit. It is called when a character comes up to it, with the lowest cell in its way. */
  open(cell: Vec3, by: Entity): unknown;
  /** Whether this character can open such doors. By default all can. It is called often, so keep it quick. */
  mayOpen?(character: Entity): boolean;
}

/**
 * The `navigation` plugin's service in the worker. It steers characters along routes that it finds on the live grid.
 *
 * A character has one order at a time, which is saved with it. Giving the same order again changes nothing, unless it
 * is a `goTo` that has arrived.
 */
export interface Navigation {
  /**
   * Sends a character's feet to a place. If there is no way, the order stands, and it sets off once an edit or a new
   * platform makes one. After it has arrived it is no longer steered.
   */
  goTo(entity: Entity, place: Vec3, options?: GoalOptions): void;
  /** Keeps a character near an entity that has a `Transform`. If that entity is removed, the outcome is `no-way`. */
  follow(entity: Entity, target: Entity, options?: GoalOptions): void;
  /** Keeps a character away from an entity or a place. If it is cornered, the outcome is `no-way`. */
  flee(entity: Entity, threat: Entity | Vec3, options?: FleeOptions): void;
  /** Takes away a character's order, and stops it. It does nothing to an entity that has none. */
  stop(entity: Entity): void;
  /** What a character is doing about its order, or `undefined` if it has none. */
  statusOf(entity: Entity): Status | undefined;
  /** The places that a character has yet to pass, about a cell apart. It cuts corners between them where it can. */
  routeOf(entity: Entity): Vec3[];
  /** Hears when a character's status becomes an outcome. The listener may give a new order, or destroy the character. */
  onOutcome(listener: (report: Report) => unknown): Dispose;
  /** Lets routes lead through a block, which the game opens when a character gets there. Call it in setup. */
  addDoor(door: DoorKind): Dispose;
}

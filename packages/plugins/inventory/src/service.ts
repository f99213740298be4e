import type { Dispose, Entity, Vec3 } from '@gable/core';
import type { Target } from '@gable/plugin-pointing';
import type { ComponentChildren, View } from '@gable/ui';
import type { ItemDefinition, ItemKind } from './kinds.ts';
import type { Slots, Stack } from './stacks.ts';

/** One slot of a player's bag or of a container. */
export interface SlotRef {
  /** The player's entity, or the container. */
  readonly holder: Entity;
  /** The slot's number, from 0. */
  readonly slot: number;
}

/** A player has pressed `item.use`. */
export interface Use {
  /** The player's entity. */
  readonly by: Entity;
  /** What is in their hand, or `null`. */
  readonly held: Stack | null;
  /** What they point at, or `null` if nothing is within reach. */
  readonly target: Target | null;
}

/** A player and the container that they open. */
export interface Access {
  /** The player's entity. */
  readonly by: Entity;
  /** The container's entity. */
  readonly container: Entity;
}

/** A player has picked something up. */
export interface PickUp {
  /** The player's entity. */
  readonly by: Entity;
  /** What went into their bag. */
  readonly stack: Stack;
  /** Where it lay. */
  readonly at: Vec3;
}

/** A drop has left the world without being picked up. */
export interface Loss {
  /** The items that are gone. */
  readonly stack: Stack;
  /** Where they were last. */
  readonly at: Vec3;
  /** They fell out of the world, or lay for longer than the option `lifetime`. */
  readonly reason: 'fell' | 'expired';
}

/** The options of a container on an entity. */
export interface ContainerOptions {
  /** The number of slots, from 1 to 256. It is 9 by default. */
  readonly slots?: number;
  /** The heading of its screen, which is "Container" by default. */
  readonly label?: string;
  /** Whether a player can open it, by using its body. It is true by default. */
  readonly opens?: boolean;
}

/** The options of a new drop. */
export interface DropOptions {
  /** Its velocity in cells a second. By default it makes a small hop. */
  readonly velocity?: Vec3;
  /** Seconds before it can be picked up, which is 0.4 by default. */
  readonly delay?: number;
}

/**
 * The `inventory` plugin's service in the worker. A holder is a player's entity, or an entity that has a container.
 *
 * @example
 * ```ts
 * // In a worker half: three wood make a chest.
 * const items = ctx.use(inventory).service;
 * items.onUse('wood', ({ by }) => {
 *   if (items.take(by, 'wood', 3)) items.give(by, 'chest');
 * });
 * ```
 */
export interface Inventory {
  /** Declares a kind of item for as long as your plugin runs. It takes the place of an earlier one of that name. */
  define(item: ItemDefinition): Dispose;
  /** Describes a kind of item. Any name gets an answer, whose `known` says whether there is such a kind. */
  kindOf(item: string): ItemKind;
  /** Checks a stack as `give` and `drop` do. It returns a clean copy, or throws a `GableError` with the cause. */
  check(stack: Stack): Stack;

  /** Gives a holder's slots. A player's hotbar is the first of theirs. */
  slotsOf(holder: Entity): Slots;
  /** Counts the items of one kind that a holder has. */
  count(holder: Entity, item: string): number;
  /**
   * Gives a holder `count` new items, or one by default. Those that do not fit are dropped where the holder is, and
   * their number is returned. An unknown kind is an error.
   */
  give(holder: Entity, item: string, count?: number, data?: Stack['data']): number;
  /** Takes `count` items away, or one by default. If the holder has fewer, it takes none and returns false. */
  take(holder: Entity, item: string, count?: number): boolean;
  /** Replaces what is in one slot, and returns what was there. */
  put(place: SlotRef, stack: Stack | null): Stack | null;
  /** Gives what is in a player's hand, or `null`. */
  held(by: Entity): Stack | null;
  /** Gives the slot that is in a player's hand. */
  handOf(by: Entity): SlotRef;
  /** Takes one item out of a player's hand and returns it, or `null` if the hand is empty. */
  consume(by: Entity): Stack | null;

  /** Gives an entity a container. One that it has already keeps its items. Call `spill` before you destroy the entity. */
  attach(entity: Entity, options?: ContainerOptions): void;
  /** Gives the container on a cell, or `undefined` if the block there has no `slots` in its `data`. */
  containerAt(cell: Vec3): Entity | undefined;
  /** Shows a player the screen of a container, and returns true. It returns false if they may not open it. */
  open(by: Entity, container: Entity): boolean;
  /** Drops all that a holder has, where it is. */
  spill(holder: Entity): void;
  /** Puts new items into the world, at the nearest free place to `at`. An unknown kind is an error. */
  drop(stack: Stack, at: Vec3, options?: DropOptions): Entity;

  /**
   * Calls `listener` when a player uses an item of this kind, or with `null` for any use, even of an empty hand. The
   * newest listener is asked first. Return `false` to pass the use on to the older ones.
   */
  onUse(item: string | null, listener: (use: Use) => unknown): Dispose;
  /**
   * Adds a rule for containers. While `judge` returns a reason, that player cannot open or mine the container or move its
   * items, and is shown the reason. `judge` may only read.
   */
  lock(judge: (access: Access) => string | null | undefined): Dispose;
  /** Gives the reason for which a container is locked to a player, or `null`. */
  lockOf(by: Entity, container: Entity): string | null;
  /** Calls `listener` when a player has picked up a drop, or a part of one. */
  onPickUp(listener: (pickUp: PickUp) => unknown): Dispose;
  /** Calls `listener` when a drop has fallen out of the world or expired. It can `drop` the items again. */
  onLost(listener: (loss: Loss) => unknown): Dispose;
}

/** The `inventory` plugin's service on the main thread. To read what the host carries, use the component `Bag`. */
export interface InventoryScreens {
  /** Describes a kind of item, as the worker's `kindOf` does. */
  kindOf(item: string): ItemKind;
  /** Whether the bag's screen shows. */
  readonly isOpen: boolean;
  /** Shows the bag's screen, if the host has a bag. */
  open(): void;
  /** Closes the bag's screen. */
  close(): void;
  /** Adds a view of your own to the bag's screen, under the slots, such as a list of recipes. It is hidden beside a chest. */
  addSection(view: View): Dispose;
  /** Swings the item in the host's hand, which shows in first person. A use does so by itself. */
  swing(): void;
  /** A Preact component that shows the picture of an `item`, 32 pixels wide. */
  readonly Icon: (props: { item: string }) => ComponentChildren;
}
